/** What both shells set. No variable of the host's reaches either. */
export const SHELL_VARIABLES = { HOME: "/tmp", USER: "dev", LANG: "C.UTF-8", TZ: "UTC" };
