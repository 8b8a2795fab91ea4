//! How much more memory this process may take, where the system tells: on Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

/// The bytes that are left of the machine's memory, of the limit of each control group that the
/// process is in, and of its own limits: whichever is least.
pub fn available() -> Option<u64> {
    static GROUPS: LazyLock<Vec<Group>> =
        LazyLock::new(|| groups(&read("/proc/self/cgroup"), &read("/proc/self/mountinfo")));
    let machine = kibibytes(&read("/proc/meminfo"), "MemAvailable:");
    let groups = GROUPS.iter().filter_map(Group::room);
    let own = room_under_ulimit().into_iter().chain(room_under_limit());
    groups.chain(machine).chain(own).min()
}

static LIMIT: OnceLock<u64> = OnceLock::new();

/// From now on no more is [`available`] than brings the memory that this process has of its own to so
/// many bytes.
pub fn limit(bytes: u64) {
    LIMIT.get_or_init(|| bytes);
}

fn room_under_limit() -> Option<u64> {
    let limit = LIMIT.get()?;
    let in_use = kibibytes(&read("/proc/self/status"), "RssAnon:");
    Some(limit.saturating_sub(in_use.unwrap_or_else(super::buffer::held)))
}

/// The text of a file, or nothing.
fn read(path: impl AsRef<Path>) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The first number on the line that starts with `label`.
fn number_after(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn kibibytes(text: &str, label: &str) -> Option<u64> {
    Some(number_after(text, label)? << 10)
}

/// What `ulimit -v` and `ulimit -d` leave.
fn room_under_ulimit() -> Option<u64> {
    let limits = read("/proc/self/limits");
    let room = |(limit, usage)| {
        let limit = number_after(&limits, limit)?;
        Some(limit.saturating_sub(kibibytes(&read("/proc/self/status"), usage)?))
    };
    let kinds = [
        ("Max address space", "VmSize:"),
        ("Max data size", "VmData:"),
    ];
    kinds.into_iter().filter_map(room).min()
}

/// What one version of control groups calls things.
struct Version {
    file_system: &'static str,
    /// Its name among the controllers of a hierarchy. The second version has one, without names.
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The counts of cached files, which are part of the usage and give way to any other.
    caches: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        caches: ["total_active_file ", "total_inactive_file "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit: "memory.max",
        usage: "memory.current",
        caches: ["active_file ", "inactive_file "],
    },
];

struct Group {
    folder: PathBuf,
    version: &'static Version,
}

impl Group {
    /// `None` if it has no limit.
    fn room(&self) -> Option<u64> {
        let number = |file| number_after(&read(self.folder.join(file)), "");
        let limit = number(self.version.limit)?;
        let counts = read(self.folder.join("memory.stat"));
        let caches = self.version.caches.iter();
        let cached: u64 = caches
            .filter_map(|label| number_after(&counts, label))
            .sum();
        let used = number(self.version.usage)
            .unwrap_or(0)
            .saturating_sub(cached);
        Some(limit.saturating_sub(used))
    }
}

/// The process's own groups and all those above them, from the text of `cgroup` and `mountinfo`.
fn groups(memberships: &str, mounts: &str) -> Vec<Group> {
    let mut found = Vec::new();
    for version in &VERSIONS {
        let Some((root, mount_point)) = mounts.lines().find_map(|line| version.mount(line)) else {
            continue;
        };
        let own = memberships.lines().find_map(|line| version.group(line));
        let below_root = own.and_then(|own| Path::new(own).strip_prefix(root).ok());
        for group in below_root.unwrap_or(Path::new("")).ancestors() {
            let folder = Path::new(mount_point).join(group);
            found.push(Group { folder, version });
        }
    }
    found
}

impl Version {
    fn controls_memory(&self, controllers: &str) -> bool {
        controllers.split(',').any(|name| name == self.controller)
    }

    /// The group on a line such as `4:memory:/user/job`.
    fn group<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (_, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        self.controls_memory(controllers).then_some(group)
    }

    /// Which group is mounted and where, from a line such as
    /// `35 24 0:30 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw`.
    fn mount<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (place, kind) = line.split_once(" - ")?;
        let (file_system, options) = (kind.split(' ').next()?, kind.rsplit(' ').next()?);
        let has_memory = self.controller.is_empty() || self.controls_memory(options);
        let mut fields = place.split(' ').skip(3);
        (file_system == self.file_system && has_memory).then_some((fields.next()?, fields.next()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_decides_by_what_is_left_of_it() {
        let cases = [
            (
                &VERSIONS[0],
                "5:cpu:/other\n4:memory:/top/job/step",
                "cgroup cgroup rw,memory",
            ),
            (&VERSIONS[1], "0::/top/job/step", "cgroup2 cgroup2 rw"),
        ];
        for (version, memberships, kind) in cases {
            let mount = tempfile::tempdir().unwrap();
            for (group, limit, usage) in [
                ("", "max", 5000),
                ("job", "1000", 900),
                ("job/step", "800", 100),
            ] {
                let folder = mount.path().join(group);
                fs::create_dir_all(&folder).unwrap();
                fs::write(folder.join(version.limit), limit).unwrap();
                fs::write(folder.join(version.usage), usage.to_string()).unwrap();
                let counts = version.caches.map(|label| format!("{label}25\n")).concat();
                fs::write(folder.join("memory.stat"), counts).unwrap();
            }
            let mounts = format!(
                "1 1 0:1 / /cpu rw - cgroup cgroup rw,cpu\n2 1 0:2 /top {} rw shared:9 - {kind}",
                mount.path().display()
            );
            let groups = groups(memberships, &mounts);
            let rooms: Vec<_> = groups.iter().map(Group::room).collect();
            assert_eq!(rooms, [Some(750), Some(150), None]);
        }
    }
}
