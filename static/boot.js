// Runs before the first paint and before the wasm. It picks the theme and the entry point, starts
// fetching their files, and moves `data-state` to the way of recovering that the splash should offer.
// It is ES5, so that a browser too old for the app can still be told so.
(function () {
  var SLOW_MS = 15000;
  var INSTALL_AFTER_MS = 3000;
  /** What each entry point needs beyond the page's own styles. @type {Record<string, string[]>} */
  var STYLES = {
    arcade: ["shell/rows", "shell/scores"],
    words: ["shell/rows", "words/pages", "words/hunt", "words/questions", "words/learning", "words/battle"],
    room: [
      "shell/rows",
      "shell/scores",
      "room/lobby",
      "room/standings",
      "room/podium",
      "room/minis",
      "room/match",
      "quiz/results",
    ],
    admin: ["admin/frame", "shell/rows", "admin/overlay", "admin/import", "admin/handouts", "homes/notice"],
    school: [
      "shell/rows",
      "school/pages",
      "school/grids",
      "school/present",
      "school/paper",
      "shell/picture",
      "homes/notice",
    ],
    share: ["shell/rows", "shell/picture", "share/pages"],
    device: ["shell/rows", "share/pages"],
  };
  /** What else it cannot start without. @type {Record<string, string[]>} */
  var FILES = {};
  /** The folders of its strings, beside those of every page. @type {Record<string, string[]>} */
  var STRINGS = {
    admin: ["admin", "homes", "messages"],
    arcade: ["messages"],
    blocks: ["blocks"],
    device: ["messages", "share"],
    share: ["messages", "share"],
    garden: ["garden"],
    link: ["link"],
    room: ["blocks", "link", "messages", "quiz", "room", "words"],
    school: ["homes", "messages", "school"],
    words: ["messages", "words"],
  };
  var manifest = document.currentScript && document.currentScript.previousElementSibling;
  /** @type {{ name: string, styles: string[], files: string[], words?: { styles: string[], files: string[] } }[]} */
  var games = JSON.parse((manifest && manifest.textContent) || "[]");
  games.forEach(function (game) {
    STYLES[game.name] = game.styles;
    FILES[game.name] = game.files;
    if (!game.words) return;
    var withWords = game.name + "-words";
    STYLES[withWords] = ["shell/rows", "quiz/menu", "quiz/results", "quiz/question"].concat(game.words.styles);
    FILES[withWords] = game.words.files;
    STRINGS[withWords] = ["quiz"].concat(STRINGS[game.name] || []);
  });
  var root = document.documentElement;

  /** @param {string} state */
  function show(state) {
    root.setAttribute("data-state", state);
  }

  function isWaiting() {
    return /loading|slow/.test(root.getAttribute("data-state") || "");
  }

  /** @returns {{ theme?: unknown, language?: unknown, enableSound?: unknown }} */
  function storedSettings() {
    try {
      var stored = JSON.parse(localStorage.getItem("recess.settings") || "");
      return (stored.version === 1 && stored.data) || {};
    } catch (_blockedOrMissing) {
      return {};
    }
  }

  // An empty module with a section from bulk memory, the newest wasm feature in use. It is compiled
  // and not just validated, because the page's policy stops a Chromium before 96 only then.
  try {
    new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 12, 1, 0]));
  } catch (_missingOrRefused) {
    return show("old");
  }

  /** @param {unknown} error */
  function failed(error) {
    console.error(error);
    if (isWaiting()) show("failed");
  }

  // A panic ends in a trap, and so does running out of memory. `crash.rs` stops whatever is running.
  /** @param {unknown} error */
  function trapped(error) {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    show("crashed");
    dispatchEvent(new Event("recesscrash"));
  }
  addEventListener("error", function (event) {
    trapped(event.error);
  });
  addEventListener("unhandledrejection", function (event) {
    trapped(event.reason);
  });
  addEventListener("click", function (event) {
    if (event.target instanceof Element && event.target.closest("#reload")) location.reload();
  });
  setTimeout(function () {
    if (isWaiting()) show("slow");
  }, SLOW_MS);

  var table = document.getElementById("assets");
  var hashedNames = JSON.parse((table && table.textContent) || "{}");
  var entry = entryPoint(location.href.slice(document.baseURI.length));

  /** @param {string} name */
  function isEntryPoint(name) {
    return Object.keys(STYLES).indexOf(name) >= 0;
  }

  /** @param {string} address relative to the base */
  function entryPoint(address) {
    var parts = address.replace(/^(\.\/)+/, "").split(/[/?#]/);
    var section = /^words,(room|host)(,|$)/.test(parts.join()) ? "room" : parts[0];
    if (/^(teach|class|card|present|print|send)$/.test(section)) return "school";
    if (/^(lists|progress)$/.test(section)) return "device";
    if (section === "challenge") return "share";
    if (section === "list") return "words";
    var wanted = /^[^#]*[?&](list|words|homework)([=&#]|$)/.test(address) ? [section + "-words", section] : [section];
    return wanted.filter(isEntryPoint)[0] || "arcade";
  }

  // Whole, since Safari's `import()` ignores `<base>`, and would fail on any page below the top.
  /** @param {string} file */
  function url(file) {
    return document.baseURI + (hashedNames[file] || file);
  }

  /** @param {string} file @param {Partial<HTMLLinkElement>} properties */
  function addLink(file, properties) {
    document.head.appendChild(Object.assign(document.createElement("link"), properties, { href: url(file) }));
  }

  /** What has been asked for ahead of the wasm. @type {Record<string, Promise<unknown>>} */
  var ahead = {};

  /** Runs a script that draws: as a worker if one can have a canvas, and otherwise in the page. @param {string} file */
  function startWorker(file) {
    return new Promise(function (resolve, reject) {
      var worker = "OffscreenCanvas" in window ? new Worker(url(file)) : document.createElement("script");
      var ready = resolve.bind(null, worker);
      Object.assign(worker, { onmessage: ready, onload: ready, onerror: reject });
      if (worker instanceof Element) document.head.appendChild(Object.assign(worker, { src: url(file) }));
    });
  }

  /** A picture, a running script, or the contents of a JSON file. @param {string} file @returns {Promise<unknown>} */
  function load(file) {
    var early = ahead[file];
    delete ahead[file];
    if (early) return early;
    if (/js$/.test(file)) return startWorker(file);
    if (/json$/.test(file))
      return fetch(url(file)).then(function (response) {
        return response.ok ? response.json() : Promise.reject(response);
      });
    // Safari's `decode` refuses an SVG.
    return new Promise(function (resolve, reject) {
      var image = new Image();
      Object.assign(image, { onload: resolve.bind(null, image), onerror: reject, src: url(file) });
    });
  }

  /** It is parsed while the wasm is on its way, which then need not wait for each file in turn. @param {string} file */
  function preload(file) {
    ahead[file] = load(file);
    // Whoever asks for it is told of a failure.
    ahead[file].catch(Boolean);
  }

  /**
   * The room's entry point adds each game's too, marked with its name, and switches them on one game at a time.
   * @param {string} owner
   */
  function addStyles(owner) {
    var marks = owner === entry ? {} : { className: owner, media: "not all" };
    /** @param {string} name */
    function add(name) {
      return new Promise(function (resolve, reject) {
        addLink(
          "assets/" + name + ".css",
          Object.assign({ rel: "stylesheet", onload: resolve, onerror: reject }, marks)
        );
      });
    }
    return Promise.all(
      STYLES[owner]
        .filter(function (name) {
          return owner === entry || STYLES[entry].indexOf(name) < 0;
        })
        .map(add)
    );
  }

  addLink(entry + "_bg.wasm", { rel: "preload", as: "fetch", crossOrigin: "anonymous" });
  addLink(entry + ".js", { rel: "modulepreload" });

  // The wasm is on its way before anything slower than this is asked of the browser.
  var settings = storedSettings();
  var isDarkSystem = matchMedia("(prefers-color-scheme: dark)").matches;
  var isDark = settings.theme === "dark" || (settings.theme !== "light" && isDarkSystem);
  root.setAttribute("data-theme", isDark ? "dark" : "light");

  var isChinese = settings.language === "zh" || (settings.language !== "en" && /^zh/.test(navigator.language));
  var strings = "lang/" + (isChinese ? "zh" : "en") + ".json";
  preload("assets/" + strings);
  (STRINGS[entry] || []).forEach(function (folder) {
    preload("assets/" + folder + "/" + strings);
  });
  (FILES[entry] || []).forEach(function (name) {
    preload("assets/" + name);
  });
  addLink("assets/shell/icon.svg", { rel: "icon" });
  // These must come after the page's own styles, which they build on.
  var styled = new Promise(function (resolve) {
    addEventListener("DOMContentLoaded", resolve);
  }).then(function () {
    return addStyles(entry);
  });
  // Keeping the whole build waits, so that it never competes with the game in hand. Plain HTTP has
  // no service workers, and a development build no hashed names.
  function install() {
    if (isWaiting()) return setTimeout(install, INSTALL_AFTER_MS);
    addLink("app/app.webmanifest", { rel: "manifest" });
    addLink("app/icon-192.png", { rel: "apple-touch-icon" });
    if (navigator.serviceWorker && hashedNames["arcade.js"])
      navigator.serviceWorker.register("sw.js").catch(console.warn);
  }
  setTimeout(install, INSTALL_AFTER_MS);
  // For the loader in index.html, for warm-up.js, and for `assets.rs`, `nav.rs` and `styles.rs`.
  Object.assign(window, {
    recessBoot: {
      js: url(entry + ".js"),
      wasm: url(entry + "_bg.wasm"),
      styled: styled,
      failed: failed,
      hashedNames: hashedNames,
      load: load,
      ahead: ahead,
      needsSound: entry in FILES && settings.enableSound !== false,
      entryPoint: entryPoint,
      addStyles: addStyles,
    },
  });
})();
