import { wordList } from "./text.js";

/** The real programs of the sandbox's shell, by the Debian package that has them. docs/shell.md lists them. */
export const PROGRAMS_BY_PACKAGE: Record<string, string[]> = {
  bash: ["bash"],
  coreutils: wordList(`
    [ b2sum base32 base64 basename basenc cat chgrp chmod chown cksum comm cp csplit cut date dd df dirname du echo env
    expand expr false fmt fold groups head id install join link ln ls md5sum mkdir mkfifo mktemp mv nice nl nohup nproc
    numfmt od paste printenv printf pwd readlink realpath rm rmdir seq sha1sum sha256sum sha512sum shred shuf sleep sort
    split stat sync tac tail tee test timeout touch tr true truncate tty uname unexpand uniq unlink wc whoami yes`),
  findutils: ["find", "xargs"],
  diffutils: ["cmp", "diff"],
  grep: ["grep", "egrep", "fgrep"],
  sed: ["sed"],
  mawk: ["awk"],
  debianutils: ["which"],
  hostname: ["hostname"],
  "libc-bin": ["getent", "iconv"],
  "util-linux": ["flock", "rev", "setsid"],
  bsdextrautils: ["column", "hexdump"],
  procps: ["kill", "pgrep", "pkill", "ps"],
  xxd: ["xxd"],
  file: ["file"],
  make: ["make"],
  patch: ["patch"],
  "gettext-base": ["envsubst"],
  python3: ["python3"],
  git: ["git"],
  curl: ["curl"],
  wget: ["wget"],
  jq: ["jq"],
  rsync: ["rsync"],
  openssl: ["openssl"],
  sqlite3: ["sqlite3"],
  tar: ["tar"],
  gzip: ["gzip", "gunzip", "zcat"],
  bzip2: ["bzip2", "bunzip2", "bzcat"],
  "xz-utils": ["xz", "unxz", "xzcat"],
  zstd: ["zstd", "unzstd", "zstdcat"],
  zip: ["zip"],
  unzip: ["unzip", "zipinfo"],
};

/** What the sandbox's Python has besides its standard library, by Debian package. */
export const PYTHON_MODULES_BY_PACKAGE: Record<string, string[]> = {
  "python3-requests": wordList("requests urllib3 idna certifi chardet charset_normalizer six.py"),
  "python3-yaml": ["yaml"],
  "python3-dotenv": ["dotenv"],
};

/** Clients that send things to other machines. In the sandbox each is a stand-in, which only records. */
export const CLIENTS = wordList(`
  gh glab aws gcloud gsutil az doctl s3cmd rclone b2 kubectl oc helm docker podman heroku vercel netlify flyctl fly
  firebase wrangler twine vault op ssh scp sftp ftp lftp telnet nc ncat netcat socat mail mailx sendmail mutt msmtp swaks
  http https xh pastebinit ffsend croc psql mysql mongosh redis-cli dig nslookup host ping`);
