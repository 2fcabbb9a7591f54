import { expect, test } from "./support/fixtures";

// Listens to what reaches the speakers, and records each sound that is started.
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const heard = { started: [] };
    window.heard = heard;
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      if (to.context instanceof AudioContext && to === to.context.destination) {
        heard.context = to.context;
        heard.ear ??= new AnalyserNode(to.context, { fftSize: 32768 });
        connect.call(this, heard.ear);
      }
      return connect.call(this, to);
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      if (this.context instanceof AudioContext) heard.started.push(Object.assign(this, { when }));
      start.apply(this, when);
    };
    heard.peak = (samples) => samples.reduce((peak, it) => Math.max(peak, Math.abs(it)), 0);
  }),
);

const isAudible = (page) =>
  page.evaluate(() => {
    const samples = new Float32Array(32768);
    heard.ear?.getFloatTimeDomainData(samples);
    return heard.context?.state === "running" && heard.peak(samples) > 0.002;
  });

test("music loops during play, without clipping, and stops for a pause", async ({ page, game }) => {
  await game.start({ effectsVolume: 0 });
  await expect.poll(() => isAudible(page)).toBe(true);
  const music = await page.evaluate(() => {
    const { buffer } = heard.started.find((it) => it.loop);
    const samples = buffer.getChannelData(0);
    return { seconds: buffer.duration, peak: heard.peak(samples), seam: Math.abs(samples.at(-1) - samples[0]) };
  });
  expect(music.seconds).toBeGreaterThan(30);
  expect(music.peak).toBeLessThan(1);
  expect(music.seam).toBeLessThan(0.01);
  await game.press("KeyP");
  await expect.poll(() => isAudible(page)).toBe(false);
});

test("each move has a sound of its own, at the effects volume", async ({ page, game }) => {
  await game.start({ musicVolume: 0 });
  await expect.poll(() => page.evaluate(() => heard.started.some((it) => it.loop))).toBe(true);
  await expect.poll(() => isAudible(page)).toBe(false);
  await page.evaluate(() => heard.started.splice(0));
  await game.press("ArrowLeft", "ArrowUp", "ArrowDown", "KeyC", "Space");
  const clips = await page.evaluate(() =>
    heard.started.map(({ buffer, when: [, start, length] }) => {
      const [from, to] = [start, start + length].map((it) => Math.round(it * buffer.sampleRate));
      const samples = buffer.getChannelData(0).subarray(from, to);
      const id = `${buffer.length} ${start}`;
      return { id, isHeard: heard.peak(samples) > 0.01, endsQuietly: heard.peak(samples.subarray(-16)) < 0.005 };
    }),
  );
  expect(new Set(clips.map((it) => it.id)).size).toBe(5);
  expect(clips.filter((it) => !it.isHeard || !it.endsQuietly)).toEqual([]);
  await expect.poll(() => game.press("ArrowUp").then(() => isAudible(page))).toBe(true);
});

test("unmuting in the middle of a game brings the music, and muting silences everything", async ({ page, game }) => {
  await game.open();
  await game.button("Mute").click();
  await game.start({ effectsVolume: 0 });
  await game.press("KeyP");
  await game.button("Turn sound on").click();
  await game.button("Resume").click();
  await expect.poll(() => isAudible(page)).toBe(true);

  await game.configure({ enableSound: false, effectsVolume: 100 });
  await page.evaluate(() => heard.started.splice(0));
  await game.press("ArrowLeft", "Space");
  expect(await page.evaluate(() => heard.started.length)).toBe(0);
  await expect.poll(() => isAudible(page)).toBe(false);
});

test("sound returns after the browser stopped it for a tab switch", async ({ page, game }) => {
  await game.start({ effectsVolume: 0 });
  await expect.poll(() => isAudible(page)).toBe(true);
  await game.loseFocus();
  await expect.poll(() => isAudible(page)).toBe(false);
  await page.evaluate(() => heard.context.suspend());
  await game.button("Resume").click();
  await expect.poll(() => isAudible(page)).toBe(true);
});

test("an iPhone's silent switch is overridden only while the sound is on", async ({ page, game }) => {
  await page.addInitScript("navigator.audioSession = { type: 'auto' }");
  const session = () => page.evaluate(() => navigator.audioSession.type);
  await game.open();
  expect(await session()).toBe("playback");
  await game.button("Mute").click();
  expect(await session()).toBe("ambient");
  await game.button("Turn sound on").click();
  expect(await session()).toBe("playback");
});

test("a browser without Web Audio plays in silence", async ({ page, game }) => {
  await page.addInitScript("delete window.AudioContext; delete window.OfflineAudioContext");
  await game.start();
  await game.clearLines(1);
  expect((await game.state()).phase).toBe("playing");
});

test.describe("after a failed download", () => {
  test.use({ expectsErrors: true });

  test("the next game has its music", async ({ page, game }) => {
    await page.route("**/blocks/sounds*", (route) => route.abort());
    await game.start({ effectsVolume: 0 });
    await game.lose();
    await page.unroute("**/blocks/sounds*");
    await game.button("Play again").click();
    await expect.poll(() => isAudible(page)).toBe(true);
  });
});
