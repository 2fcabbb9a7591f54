// A list's own recordings, and what is heard without one. This browser has no English voice.
import { expect } from "./support/fixtures";
import { test } from "./support/learner";

const PHRASE = "lists/Unit 1/words/do kung fu";

/** A WAV file of a tone, in 8-bit samples at 8 kHz. */
function tone(seconds: number) {
  const samples = Buffer.from(Array.from({ length: seconds * 8000 }, (_, at) => 128 + 90 * Math.sin(at / 3)));
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1f\0\0@\x1f\0\0\x01\0\x08\0data....");
  header.writeUInt32LE(samples.length + 36, 4);
  header.writeUInt32LE(samples.length, 40);
  return { name: "tone.wav", mimeType: "audio/wav", buffer: Buffer.concat([header, samples]) };
}

test.beforeEach(({ school }) => school.api("POST", "bank/import?list=Unit 1", "do kung fu 练武术"));

test("a phrase is said word by word until its list's owner uploads a sound", async ({ page, school, learner }) => {
  await school.enter("admin", "words/practice?list=Unit 1");
  await expect(school.row("do kung fu")).toContainText("No recording");
  await school.button("By ear").click();
  await learner.hears(...(await school.api("GET", PHRASE)).audio_parts);

  await school.open("admin/words?list=Unit 1");
  await school.button("Show these").click();
  await school.button(/^do kung fu/).click();
  await expect(school.button("Record")).toBeHidden();
  const upload = page.getByLabel("Upload a sound");
  await upload.setInputFiles(tone(13));
  await school.sees("up to 12 seconds");
  await upload.setInputFiles({ ...tone(1), buffer: Buffer.from("not a sound") });
  await school.sees("cannot play that file");
  await upload.setInputFiles(tone(1));
  await school.sees("this list’s own recording");

  await school.open("words/practice?list=Unit 1");
  await school.button("By ear").click();
  await learner.hears((await school.api("GET", PHRASE)).audio);
});

test("on the server's own computer, the owner records with the microphone", async ({ page, school, learner }) => {
  await page.addInitScript(() => {
    navigator.mediaDevices.getUserMedia = async () => {
      const context = new AudioContext();
      const [voice, microphone] = [context.createOscillator(), context.createMediaStreamDestination()];
      voice.connect(microphone);
      voice.start();
      window.secondsSpoken = () => context.currentTime;
      return microphone.stream;
    };
  });
  const password = school.server.run("user", "create", "teacher", "--role", "admin");
  await page.request.post("/api/v1/session", { data: { username: "teacher", password } });
  await page.goto("/admin/words?list=Unit 1");
  await school.button(/^do kung fu/).click();
  await school.button("Record").click();
  await school.sees("Say it now");
  await expect.poll(() => page.evaluate(() => window.secondsSpoken())).toBeGreaterThan(1);
  await school.button("Finish").click();
  await school.sees("this list’s own recording");
  await learner.hears((await school.api("GET", PHRASE)).audio);
  await school.button("Delete the recording").click();
  await school.sees("or else each word in turn");
});

test.describe(() => {
  test.use({ expectsErrors: true });

  test("a word whose sound does not load is asked by its meaning", async ({ page, school, hunter }) => {
    await page.route("**/api/v1/audio/*", (route) => route.abort());
    await school.open("words/practice?list=Unit 1");
    await school.button("By ear").click();
    await school.sees("The sound did not load");
    await expect(page.locator(".hunt .gloss")).toHaveText("练武术");
    await hunter.answer("do kung fu", "right");
  });
});
