// Keeps in touch with the console, through sleep, lost Wi-Fi and restarts.
const RETRY_MS = 1000;
const SILENCE_MS = 12000; // The console sends a beat every five seconds.
const OUT_OF_TOUCH = "Out of touch with the GM. Trying again…";
const REFUSALS = {
  404: "This address is no longer in use. Ask the GM for the new one.",
  503: "Too many are watching. Waiting for a place…",
};

// `fill` is given each change. `tell` is given what is wrong, or "" when nothing is.
export function follow(fill, tell) {
  let source;
  let timer;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  // A browser keeps only six connections to one address, so a hidden tab lets go of its own.
  function connect() {
    source?.close();
    source = undefined;
    clearTimeout(timer);
    if (document.hidden) return;
    source = new EventSource("events");
    source.onmessage = (event) => {
      heard();
      fill(JSON.parse(event.data));
    };
    source.addEventListener("beat", heard);
    source.onerror = lost;
    after(SILENCE_MS, lost);
  }

  function heard() {
    tell("");
    after(SILENCE_MS, lost);
  }

  async function lost() {
    const failed = source;
    const wasRefused = failed.readyState === EventSource.CLOSED;
    failed.close();
    const reason = wasRefused ? await refusal() : OUT_OF_TOUCH;
    if (source !== failed) return;
    tell(reason);
    after(RETRY_MS, connect);
  }

  // A sleeping phone's connection may look open long after it has died.
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}

// An EventSource does not say why it was turned away.
async function refusal() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), RETRY_MS);
  try {
    const response = await fetch("events", { signal: asking.signal });
    return REFUSALS[response.status] ?? OUT_OF_TOUCH;
  } catch {
    return OUT_OF_TOUCH;
  }
}
