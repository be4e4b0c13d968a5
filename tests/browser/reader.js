/** Runs in every page of a test, and reads what is on screen. It knows only the DOM, and none of the app's objects. */
(() => {
  // Streamlit's sliders wait 200 ms before they report a change.
  const AFTER_SLIDER_MS = 250;
  const [BURST_WRITES, BURST_MS, AFTER_BURST_MS] = [40, 10_000, 450];
  let requests = 0;
  let quietAt = 0;
  /** Every answer of ours waits for this. */
  let gate = async () => {};
  let release = () => {};

  const realFetch = fetch;
  window.fetch = async (...given) => {
    requests++;
    try {
      const response = await realFetch(...given);
      if (`${given[0]}`.includes("/lvq/api/")) await gate();
      await response.clone().arrayBuffer();
      return response;
    } finally {
      requests--;
    }
  };
  // On the static site, a worker answers in the server's place.
  const realPost = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...more) {
    requests++;
    const listening = new AbortController();
    const count = ({ data }) => {
      if (data.id !== message.id) return;
      requests--;
      listening.abort();
    };
    this.addEventListener("message", count, listening);
    gate().then(() => realPost.call(this, message, ...more));
  };
  let isUnanswered = false;
  const answered = () => {
    isUnanswered = false;
  };
  const realSend = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    isUnanswered = true;
    for (const type of ["message", "close"]) this.addEventListener(type, answered, { once: true });
    realSend.call(this, message);
  };
  for (const type of ["keydown", "keyup", "pointerup"])
    addEventListener(
      type,
      ({ target }) => {
        if (target.closest?.("[data-testid=stSlider]")) quietAt = performance.now() + AFTER_SLIDER_MS;
      },
      true,
    );

  // After a burst of writes to the address, the app holds the next one back for a moment.
  const writtenAt = [];
  const realReplace = history.replaceState;
  history.replaceState = (...given) => {
    writtenAt.push(performance.now());
    if (performance.now() - writtenAt.at(-BURST_WRITES) < BURST_MS) quietAt = performance.now() + AFTER_BURST_MS;
    realReplace.apply(history, given);
  };

  const plot = (side) => document.querySelectorAll(".lvq-plot")[side];
  const inTrace = (uid, side, selector) => [
    ...plot(side).parentElement.querySelectorAll(`.trace.trace${uid} ${selector}`),
  ];
  const pairs = (text) => [...text.matchAll(/(-?[\d.e+-]+),(-?[\d.e+-]+)/g)].map(([, x, y]) => [+x, +y]);

  function view(side) {
    const { xaxis, yaxis } = plot(side).layout;
    return [...xaxis.range, ...yaxis.range];
  }

  /** The matrix from the pixels of Plotly's plot area to the plane. */
  function toPlane(side) {
    const [left, right, bottom, top] = view(side);
    const [width, height] = ["width", "height"].map((name) =>
      plot(side).querySelector(".plotclip rect").getAttribute(name),
    );
    return new DOMMatrix([(right - left) / width, 0, 0, (bottom - top) / height, left, top]);
  }

  function places(pixels, side) {
    const matrix = toPlane(side);
    return pixels.map(([x, y]) => matrix.transformPoint({ x, y })).map(({ x, y }) => [x, y]);
  }

  /** What is still on its way, if anything. */
  function awaited() {
    const [root, host] = [document.querySelector(".lvq"), document.querySelector("[data-testid=stApp]")];
    if (root?.ariaBusy !== "false" || document.querySelector(".lvq [aria-busy=true]")) return "the page is busy";
    if (performance.now() < quietAt) return "a slider or the address is about to report";
    if (isUnanswered || (host && host.dataset.testScriptState !== "notRunning")) return "Streamlit is running";
    if (host && root.dataset.sidebar !== "current") return "the sidebar is behind";
    if (root.querySelector("[aria-label=Pause]")) return "";
    // The site shows its first pages while Python is loading, and answers nothing until then.
    const isLoading = document.querySelector(".site-loading")?.checkVisibility();
    if (root.dataset.gliding === "true") return "the prototypes are on their way";
    if ((requests && !isLoading) || root.dataset.hasMore === "true") return "a request is out, or is about to be";
    const step = new URLSearchParams(location.search).get("step");
    return step && root.querySelector(".lvq-plot") && root.dataset.step !== step ? "another step is drawn" : "";
  }

  async function frames(count) {
    for (let left = count; left > 0; left--) await new Promise(requestAnimationFrame);
  }

  window.reader = {
    view,
    frames,
    release: () => release(),

    /** Holds our server's answers back until `release`. */
    hold() {
      const held = new Promise((resolve) => {
        release = resolve;
      });
      gate = () => held;
    },

    /** @param {number} milliseconds that each of our server's answers takes from now on */
    slow(milliseconds) {
      gate = () => new Promise((resolve) => setTimeout(resolve, milliseconds));
    },

    /** Gives what was still awaited after a minute, if anything. */
    async settle() {
      const deadline = performance.now() + 60_000;
      for (let quiet = 0; quiet < 4; quiet++) {
        await frames(1);
        const late = awaited();
        if (late && performance.now() > deadline) return late;
        if (late) quiet = -1;
      }
      return "";
    },

    markers(uid, side = 0) {
      const pixels = inTrace(uid, side, "path.point").flatMap((point) => pairs(point.getAttribute("transform")));
      return places(pixels, side);
    },

    paths(uid, side = 0) {
      const [fills, lines] = ["path.js-fill", "path.js-line"].map((selector) => inTrace(uid, side, selector));
      const pieces = (fills.length ? fills : lines).flatMap((path) => (path.getAttribute("d") ?? "").split("M"));
      return pieces.map((piece) => places(pairs(piece), side)).filter((path) => path.length > 1);
    },

    covers(uid, points, side = 0) {
      const [fills, matrix] = [inTrace(uid, side, "path.js-fill"), toPlane(side).inverse()];
      return points.map(([x, y]) => fills.some((fill) => fill.isPointInFill(matrix.transformPoint({ x, y }))));
    },
  };
})();
