# Reads a release's list, and writes one C++ file a header into `folder`. Each file includes that
# header alone, and uses all that the header offered, by itself or through its own includes.
# A function is taken by address with its old type, so it must also link.

function use(code) {
  uses[header] = uses[header] "namespace " space " { namespace line_" NR " { " code " } }\n"
}

$1 == "header" { header = $2; order[++count] = header }
$1 == "includes" { includes[header] = substr($0, 10) }
$1 == "namespace" { space = $2 }
$1 == "name" { use("using ::" space "::" $2 ";") }
$1 == "function" {
  type = $0
  sub(/^function [^ ]+ /, "", type)
  use("[[gnu::used]] static std::add_pointer_t<" type "> const f = &::" space "::" $2 ";")
}
$1 == "class" {
  members = ""
  for (i = 3; i <= NF; ++i) members = members " using Old::" $i ";"
  use("using Old = " $2 "; struct Use : Old {" members " };")
}
$1 == "enum" {
  values = ""
  for (i = 3; i <= NF; ++i) values = values $2 "::" $i ", "
  use("constexpr " $2 " values[] = {" values "};")
}

function write_uses(name, file,    parts, n, i) {
  if (written[file, name]++) return
  n = split(includes[name], parts, " ")
  for (i = 1; i <= n; ++i) write_uses(parts[i], file)
  printf "%s", uses[name] > file
}

END {
  for (h = 1; h <= count; ++h) {
    file = order[h]
    gsub(/\//, "-", file)
    file = folder "/" file ".cpp"
    print "#include <exacta/" order[h] ">" > file
    write_uses(order[h], file)
    close(file)
  }
}
