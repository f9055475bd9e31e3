#include "exacta/base/cgroup.hpp"

#include <string>

#include "support/catch.hpp"
#include "support/paths.hpp"

using namespace exacta;
using test::Scratch;

namespace {

void mock_process(const Scratch& root, const std::string& groups, const std::string& mounts) {
  root.write("proc/self/cgroup", groups);
  root.write("proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" + mounts);
}

const std::string unified_mount = "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

}  // namespace

TEST_CASE("cgroup 2: the least limit of the process's group and those above it") {
  const Scratch root;
  mock_process(root, "0::/user.slice/job:7/step\n", unified_mount);
  root.write("sys/fs/cgroup/other/memory.max", "1\n");
  root.write("sys/fs/cgroup/user.slice/job:7/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/user.slice/job:7/step/cpu.max", "max 100000\n");
  CHECK_FALSE(cgroup_memory_bytes(root.path()));
  CHECK_FALSE(cgroup_cores(root.path()));

  root.write("sys/fs/cgroup/user.slice/memory.max", "5000\n");
  root.write("sys/fs/cgroup/user.slice/job:7/memory.max", "7000\n");
  root.write("sys/fs/cgroup/user.slice/job:7/cpu.max", "250000 100000\n");
  CHECK(cgroup_memory_bytes(root.path()) == 5000U);
  CHECK(cgroup_cores(root.path()) == 3);

  root.write("sys/fs/cgroup/user.slice/job:7/step/memory.max", "3000\n");
  root.write("sys/fs/cgroup/user.slice/job:7/step/cpu.max", "1000 50000\n");
  CHECK(cgroup_memory_bytes(root.path()) == 3000U);
  CHECK(cgroup_cores(root.path()) == 1);
}

TEST_CASE("cgroup 1: each controller has its own group and mount") {
  const Scratch root;
  mock_process(root, "5:cpuset:/\n4:memory:/a/b\n3:cpuacct,cpu:/c\n0::/\n",
               "31 22 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
               "32 22 0:28 / /cg/my\\040memory rw - cgroup cgroup rw,memory\n"
               "33 22 0:29 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("cg/my memory/a/b/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("cg/cpu,cpuacct/c/cpu.cfs_quota_us", "-1\n");
  root.write("cg/cpu,cpuacct/c/cpu.cfs_period_us", "100000\n");
  CHECK_FALSE(cgroup_memory_bytes(root.path()));
  CHECK_FALSE(cgroup_cores(root.path()));

  root.write("cg/my memory/a/memory.limit_in_bytes", "4096\n");
  root.write("cg/cpu,cpuacct/c/cpu.cfs_quota_us", "200000\n");
  CHECK(cgroup_memory_bytes(root.path()) == 4096U);
  CHECK(cgroup_cores(root.path()) == 2);

  root.write("cg/my memory/a/b/memory.stat", "cache 1\nhierarchical_memory_limit 2048\nrss 2\n");
  CHECK(cgroup_memory_bytes(root.path()) == 2048U);
}

TEST_CASE("cgroups in a container, whose mount starts at its own group") {
  const Scratch root;
  root.write("sys/fs/cgroup/memory.max", "8000\n");
  root.write("sys/fs/cgroup/inner/memory.max", "6000\n");
  root.write("sys/fs/outside/memory.max", "1\n");
  const std::string mount = "30 22 0:26 /docker/abc /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n";
  const auto limit = [&](const std::string& group, const std::string& mounts) {
    mock_process(root, "0::" + group + "\n", mounts);
    return cgroup_memory_bytes(root.path()).value_or(0);
  };
  CHECK(limit("/docker/abc", mount) == 8000);
  CHECK(limit("/docker/abc/inner", mount) == 6000);
  CHECK(limit("/docker/abcdef/inner", mount) == 8000);
  CHECK(limit("/docker/abc", unified_mount) == 8000);
  CHECK(limit("/../outside", unified_mount) == 8000);
  CHECK(limit("/inner", "") == 6000);
}

TEST_CASE("without cgroups, or with files that make no sense, there is no limit") {
  const Scratch root;
  CHECK_FALSE(cgroup_memory_bytes(root.path()));
  mock_process(root, "nonsense\n0::/\n", "- cgroup2\n" + unified_mount);
  for (const std::string text : {"", "12x", "0 0", "99999999999999999999999 1"}) {
    root.write("sys/fs/cgroup/memory.max", text);
    root.write("sys/fs/cgroup/cpu.max", text);
    CHECK_FALSE(cgroup_memory_bytes(root.path()));
    CHECK_FALSE(cgroup_cores(root.path()));
  }
}
