"""Keeps a copy of each new file that Python removes, so that it is still scanned."""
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
        pass  # Leakhunt then sees that a file came and went unscanned.


sys.addaudithook(keep)
