const RETRY_MS = 1000;

/** Messages to Python. Each holds all that it needs, so it is safe to send again. Fires "lost" and "back". */
export class Server extends EventTarget {
  token = "";
  #lost = false;
  #base;
  #signal;

  /** @param {string} base @param {AbortSignal} signal */
  constructor(base, signal) {
    super();
    this.#base = base;
    this.#signal = signal;
  }

  /** @template Answer @param {string} name @param {object} message @returns {Promise<Answer>} */
  async ask(name, message) {
    return JSON.parse(await (await this.fetch(name, message)).text());
  }

  /** Waits out a lost connection. A refusal is thrown with Python's sentence. @param {string} name @param {object} message */
  async fetch(name, message) {
    const body = JSON.stringify("query" in message ? { ...message, token: this.token } : message);
    for (;;) {
      const answer = await fetch(`${this.#base}lvq/api/${name}`, { method: "POST", body, signal: this.#signal })
        .then(async (response) => ({ status: response.status, content: await response.blob() }))
        .catch(() => null);
      this.#signal.throwIfAborted();
      const reached = answer && ![502, 503, 504].includes(answer.status);
      if (this.#lost === Boolean(reached)) {
        this.#lost = !reached;
        this.dispatchEvent(new Event(reached ? "back" : "lost"));
      }
      if (reached && answer.status === 200) return answer.content;
      if (reached && answer.content.type === "application/json") {
        throw new Error(JSON.parse(await answer.content.text()).error);
      }
      if (reached) throw new Error(`The server could not answer (status ${answer.status}).`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {Scene} scene @returns {Film} */
  film(scene) {
    return {
      scene,
      frames: (steps, steady, extras) => this.ask("frames", { query: scene.query, steps, steady, extras }),
      held: (step) => step,
    };
  }
}

/**
 * Runs one job at a time. Of those that arrive meanwhile, only the last is kept: a drag never builds a queue.
 * @param {(error: unknown) => void} fail
 */
export function latestOnly(fail) {
  /** @type {(() => Promise<void>) | null} */
  let next = null;
  let running = false;
  return async (/** @type {() => Promise<void>} */ job) => {
    next = job;
    if (running) return;
    running = true;
    while (next) {
      const current = next;
      next = null;
      await current().catch(fail);
    }
    running = false;
  };
}
