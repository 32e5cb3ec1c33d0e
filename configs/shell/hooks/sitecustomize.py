"""Records the new files that Python removes, and the modules that a script cannot import."""
import os
import sys


def keep(event, args):
    if event != "os.remove":
        return
    try:
        name, folder = os.fsdecode(args[0]), args[1]
        path = os.path.realpath(name if folder in (None, -1) else f"/proc/self/fd/{folder}/{name}")
        is_new = os.stat(path).st_ctime > os.stat("/run/kept/start").st_mtime
        if not is_new or "/site-packages/" in path or not os.path.isfile(path):
            return
        copy = f"/run/kept/removed.{os.getpid()}{path}"
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(path, "rb") as source, open(copy, "ab") as target:
            target.write(source.read())
    except OSError:
        pass  # The file is then known only to have come and gone.


class MissingModules:
    """The last finder. A script may catch the error, so this leaves a failed system call for strace to see."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        frame = sys._getframe(1)
        while frame and frame.f_code.co_filename.startswith("<frozen"):
            frame = frame.f_back
        importer = frame.f_code.co_filename if frame else "/usr/"
        if not (importer.startswith("/usr/") or "/site-packages/" in importer or name == "usercustomize"):
            try:
                os.open(f"/missing-modules/{name}", os.O_WRONLY)
            except OSError:
                pass


sys.addaudithook(keep)
sys.meta_path.append(MissingModules)
