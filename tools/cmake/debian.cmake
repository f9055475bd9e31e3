# CPack runs this on its installed copy, before packing. It adds what Debian's policy asks of a package.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(documents "${share}/doc/exacta")

file(RENAME "${documents}/LICENSE" "${documents}/copyright")
# The README links to the licence by its name in the source.
file(CREATE_LINK copyright "${documents}/LICENSE" SYMBOLIC)

string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${documents}/changelog" "exacta (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from exacta's source, whose Git log lists the changes.

 -- ${CPACK_PACKAGE_CONTACT} <>  ${today}
")
execute_process(COMMAND gzip -9n "${documents}/changelog" "${share}/man/man1/exacta.1"
  COMMAND_ERROR_IS_FATAL ANY)

file(WRITE "${share}/lintian/overrides/exacta" "# The project has no e-mail address.
exacta: bogus-mail-host-in-debian-changelog *
exacta: malformed-contact *
")

# A folder of sources without headers is installed empty.
execute_process(COMMAND find "${CPACK_TEMPORARY_DIRECTORY}" -type d -empty -delete
  COMMAND_ERROR_IS_FATAL ANY)
# The package's permissions must not depend on the builder's umask.
execute_process(COMMAND chmod -R u+w,go=u,go-w "${CPACK_TEMPORARY_DIRECTORY}"
  COMMAND_ERROR_IS_FATAL ANY)
