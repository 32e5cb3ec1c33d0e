export async function writeTraces(..._todo: unknown[]): Promise<void> {}
