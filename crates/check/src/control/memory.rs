//! The memory that the machine and the process's control groups allow.

use std::fs;
use std::path::Path;

pub fn allowed_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let [groups, mounts] = ["cgroup", "mountinfo"]
        .map(|name| fs::read_to_string(Path::new("/proc/self").join(name)).unwrap_or_default());
    let limit = cgroup_limit(&groups, &mounts).unwrap_or(u64::MAX);
    Some(limit.min(system.total_memory()))
}

/// The least limit of the process's cgroup and those above it, from the texts of
/// `/proc/self/cgroup` and `/proc/self/mountinfo`. `sysinfo` gives none where the group itself has
/// no memory controller, as in a step of a Slurm job.
fn cgroup_limit(groups: &str, mounts: &str) -> Option<u64> {
    let limit_under = |mount: &str| {
        let (place, kind) = mount.split_once(" - ")?;
        let (controller, file) = match kind.split(' ').next()? {
            "cgroup2" => ("", "memory.max"),
            "cgroup" => ("memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            controllers
                .split(',')
                .any(|it| it == controller)
                .then_some(group)
        })?;
        let mut fields = place.split(' ').skip(3);
        let (root, folder) = (fields.next()?, Path::new(fields.next()?));
        let limit = |group| {
            fs::read_to_string(folder.join(group).join(file))
                .ok()?
                .trim()
                .parse()
                .ok()
        };
        Path::new(group)
            .strip_prefix(root)
            .ok()?
            .ancestors()
            .filter_map(limit)
            .min()
    };
    mounts.lines().filter_map(limit_under).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_of_an_ancestor_counts() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("job/step/task")).unwrap();
        let set = |file: &str, limit: &str| fs::write(folder.path().join(file), limit).unwrap();
        let limit = |groups: &str, root: &str, kind: &str| {
            let folder = folder.path().display();
            cgroup_limit(
                groups,
                &format!("30 23 0:26 {root} {folder} rw shared:4 - {kind} none rw\n"),
            )
        };
        assert_eq!(limit("0::/job/step/task\n", "/", "cgroup2"), None);
        set("memory.max", "9000\n");
        set("job/memory.max", "4096\n");
        set("job/step/memory.max", "max\n");
        assert_eq!(limit("0::/job/step/task\n", "/", "cgroup2"), Some(4096));
        assert_eq!(limit("0::/box/job/step\n", "/box", "cgroup2"), Some(4096));
        set("job/memory.limit_in_bytes", "512\n");
        assert_eq!(
            limit("5:cpu:/\n4:memory:/job/step\n0::/\n", "/", "cgroup"),
            Some(512)
        );
    }
}
