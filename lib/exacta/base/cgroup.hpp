// The limits that Linux's control groups put on this process, in version 1 or 2.
//
// A limit may be set on the process's own group or on any group above it, and the least one counts.
// Each function gives nothing where no limit is set or none can be read. `root` stands for `/`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace exacta {

std::optional<std::uint64_t> cgroup_memory_bytes(const std::filesystem::path& root = "/");

/// The quota of CPU time as a number of cores, rounded up.
std::optional<int> cgroup_cores(const std::filesystem::path& root = "/");

}  // namespace exacta
