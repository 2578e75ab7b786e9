import { access, constants, stat } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/**
 * The whole path of a program. Started by a bare name, it would be sought in the folder that was opened: always on
 * Windows, and elsewhere if the PATH has `.` or an empty entry. So only whole paths in the PATH are searched.
 */
export async function located(name: string, environment: NodeJS.ProcessEnv = process.env): Promise<string> {
  if (isAbsolute(name)) return name;
  const files = process.platform === "win32" ? [`${name}.exe`, name] : [name];
  const folders = (environment.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  for (const folder of folders.filter(isAbsolute)) {
    for (const file of files) {
      if (await isProgram(join(folder, file))) return join(folder, file);
    }
  }
  throw new Error(`${name} is not on the PATH`);
}
