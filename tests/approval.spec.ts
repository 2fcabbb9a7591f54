// What an admin does about setters: approving their words, banning them, changing their role and deleting them.
import { expect } from "./support/fixtures";
import { test } from "./support/hunter";

test("the admin's first page shows who waits and approves in one press, and a ban ends a pupil's round", async ({
  page,
  school,
  phone,
}) => {
  await school.api(
    "POST",
    "bank/import?list=Zorblat",
    "grumblex 乱写甲\napple 乱写乙",
    await school.add("troll", "setter"),
  );
  await phone.school.enter("player", "words/practice", "mei");
  await phone.school.sees("高考");
  await expect(phone.page.getByText("Zorblat")).toBeHidden();

  await school.enter("admin", "admin");
  const waiting = page.getByRole("region", { name: "Waiting for approval (1)" });
  await expect(waiting.getByRole("listitem")).toHaveText(["grumblex乱写甲Zorblat", /^apple乱写乙Zorblat/]);
  await waiting.getByRole("button", { name: "Approve" }).click();
  await expect(waiting).toBeHidden();

  await phone.school.open("words/practice?list=Zorblat");
  await phone.school.button(/^Flash/).tap();
  await phone.look();
  await school.link("People").click();
  await school.row("troll").click();
  await school.confirm("Ban");
  await expect(school.row("troll")).toContainText("Banned");
  await phone.page.keyboard.type("x\n");
  await phone.reaches("failed");
  await phone.school.button("Try again").tap();
  await phone.school.sees("The list has been withdrawn");
  await expect(phone.page.locator(".hunt")).not.toContainText(/乱写|Zorblat/);
  await phone.school.button("Other lists").tap();
  await phone.school.sees("高考");
});

test("an admin changes a role, and deletes a teacher but keeps their list", async ({ school }) => {
  const token = await school.add("mei", "player");
  await school.enter("admin", "admin/users");
  await school.row("mei").click();
  await school.choose("Role", "setter");
  await school.button("Save").click();
  await expect(school.row("mei")).toContainText("Setter");
  expect((await school.api("POST", "bank/import?list=Week 1", "numbat", token)).added).toBe(1);

  await school.row("mei").click();
  await school.button("Delete the account").click();
  await school.tick("Keep their words and lists").check();
  await school.button("Delete the account").click();
  await expect(school.row("mei")).toBeHidden();
  expect(await school.api("GET", "lists/Week 1")).toMatchObject({ owner: "recess", words: 1, pending: false });
});
