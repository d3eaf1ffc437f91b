//! Files that have no name until they are given one. Only Linux has them, as `O_TMPFILE`.
//!
//! The system removes such a file when its process ends, so not even SIGKILL leaves it behind.

#[cfg(not(target_os = "linux"))]
pub use elsewhere::{create, link};
#[cfg(target_os = "linux")]
pub use linux::{create, link};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// The mode of any new file, before the umask is applied.
    const NEW_FILE_MODE: u32 = 0o666;

    /// `None` where the file system has no unnamed files, or there is no `/proc` to name them through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(NEW_FILE_MODE)).ok()?);
        descriptor_path(&file).exists().then_some(file)
    }

    /// Gives `file` the name `path`, which must be free.
    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> PathBuf {
        PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()))
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
