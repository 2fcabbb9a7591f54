import { FARM_FILE } from "./scholar";
import { PASSWORD, type School } from "./school";

export const ROSTER = "三年级二班名单\n学号\t姓名\n2\t李明\n1\t王芳\n3\t陈晨";

/** Makes a class of three with one assignment of the list Farm, as the admin. Gives their ids, and the pupils' cards. */
export async function setUpClass(school: School, assignment = {}) {
  await school.api("POST", "bank/import?list=Farm", FARM_FILE);
  const { id } = await school.api("POST", "classes", { name: "3B", names: ROSTER });
  const work = (await school.api("POST", `classes/${id}/assignments`, { list: "Farm", ...assignment })).id;
  const cards = (await school.api("POST", `classes/${id}/cards`)).items.map((it) => it.code);
  return { id, work, cards };
}

/** The number of pages in a PDF that Chromium made, and whether they are A4. */
export function paper(pdf: Buffer) {
  const sizes = [...pdf.toString("latin1").matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)];
  return {
    pages: sizes.length,
    isA4: sizes.every(([, width, height]) => Math.abs(+width - 595) + Math.abs(+height - 842) < 3),
  };
}

export async function becomeAdmin(school: School) {
  await school.fill({ Username: "teacher", Password: PASSWORD, "Type it again": PASSWORD });
  await school.button("Become the admin").click();
}
