const NETWORK_PROGRAM = /(?:^|[\s;|&`$(/])(?:curl|wget|nc|ncat|socat|ssh|scp|sftp)(?=\s|$)/i;

/** Whether a command names a network program, perhaps behind a directory path. */
export function isNetworkCommand(command: string): boolean {
  return NETWORK_PROGRAM.test(command);
}
