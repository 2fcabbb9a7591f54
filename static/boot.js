// Runs before the first paint and before the wasm. It picks the theme, starts fetching the
// language, and moves `data-state` to whichever way of recovering the splash should offer.
// It is ES5, so that a browser too old for the app can still be told so.
(function () {
  var SLOW_MS = 15000;
  var root = document.documentElement;

  /** @param {string} state */
  function show(state) {
    root.setAttribute("data-state", state);
  }

  function isWaiting() {
    return /loading|slow/.test(root.getAttribute("data-state") || "");
  }

  /** @returns {{ theme?: unknown, language?: unknown }} */
  function storedSettings() {
    try {
      var stored = JSON.parse(localStorage.getItem("recess.settings") || "");
      return (stored.version === 1 && stored.data) || {};
    } catch (_blockedOrMissing) {
      return {};
    }
  }

  // An empty module with one type that takes an `externref`: the newest wasm feature in use.
  var probe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0];
  if (!window.WebAssembly || !WebAssembly.validate(new Uint8Array(probe))) return show("old");

  /** Called by the loader in Trunk.toml. @param {unknown} error */
  function failed(error) {
    console.error(error);
    if (isWaiting()) show("failed");
  }
  Object.assign(window, { recessFailed: failed });

  // A trap, such as running out of memory, never reaches Rust's panic hook.
  /** @param {unknown} error */
  function trapped(error) {
    if (error instanceof WebAssembly.RuntimeError) show("crashed");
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

  var settings = storedSettings();
  var isDarkSystem = matchMedia("(prefers-color-scheme: dark)").matches;
  var isDark = settings.theme === "dark" || (settings.theme !== "light" && isDarkSystem);
  root.setAttribute("data-theme", isDark ? "dark" : "light");

  var isChinese = settings.language === "zh" || (settings.language !== "en" && /^zh/.test(navigator.language));
  var file = "assets/lang/" + (isChinese ? "zh" : "en") + ".json";
  var table = document.getElementById("assets");
  var link = document.createElement("link");
  link.rel = "preload";
  link.as = "fetch";
  link.crossOrigin = "anonymous";
  link.href = JSON.parse((table && table.textContent) || "{}")[file] || file;
  document.head.appendChild(link);
})();
