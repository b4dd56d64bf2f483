// What a page has begun and not yet ended, for `driver.settle`. Streamlit's own state says nothing of a value that it
// still holds back, or of a request that the server has yet to start on.
window.gtrankWatch ??= (() => {
  const LONGEST_DEBOUNCE = 300; // milliseconds
  const RERUN = 11, FILE_URLS = 16; // fields of Streamlit's BackMsg
  const NEW_RUN = 4, FINISHED = 6, FILE_URLS_ANSWER = 19; // and of its ForwardMsg
  const OVERTAKEN = 2; // a value of FINISHED
  const { setTimeout, clearTimeout } = window;
  const timers = new Set();
  const sockets = new Map(); // each with "asked", "running" or "done"
  const transfers = new Set();
  const watch = { lastOnce: -Infinity };

  window.setTimeout = (action, delay = 0, ...rest) => {
    const timer = setTimeout(() => (timers.delete(timer), action(...rest)), delay);
    if (delay <= LONGEST_DEBOUNCE) timers.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (timers.delete(timer), clearTimeout(timer));

  // The top level of a protocol buffer: each field's number with its value, or with the length of its content.
  function fields(data) {
    const bytes = data instanceof Uint8Array ? data : new Uint8Array(data);
    const found = new Map();
    let at = 0;
    const varint = () => (bytes[at] > 127 ? (bytes[at++] & 127) + 128 * varint() : bytes[at++]);
    while (at < bytes.length) {
      const [tag, value] = [varint(), varint()];
      found.set(tag >> 3, value);
      if ((tag & 7) === 2) at += value;
    }
    return found;
  }

  function hear({ target: socket, data }) {
    const message = fields(data);
    if (message.has(NEW_RUN)) sockets.set(socket, "running");
    if (message.has(FILE_URLS_ANSWER)) transfers.delete(socket);
    if (message.has(FINISHED) && message.get(FINISHED) !== OVERTAKEN && sockets.get(socket) === "running")
      sockets.set(socket, "done");
  }

  function afterSending(type, note) {
    const { send } = type.prototype;
    type.prototype.send = function (data) {
      send.call(this, data);
      note(this, data);
    };
  }

  afterSending(WebSocket, (socket, data) => {
    socket.addEventListener("message", hear);
    if (fields(data).has(RERUN)) sockets.set(socket, "asked");
    if (fields(data).has(FILE_URLS)) transfers.add(socket);
  });
  afterSending(XMLHttpRequest, (request) => {
    transfers.add(request);
    request.addEventListener("loadend", () => transfers.delete(request));
  });
  addEventListener("click", (event) => event.target.closest?.("[class*=st-key-once_]") && (watch.lastOnce = event.timeStamp), true);

  const isAsking = () => transfers.size || [...sockets].some(([socket, state]) => socket.readyState === WebSocket.OPEN && state !== "done");

  // Asked once a frame. Only the timers that were set by the second frame count, since some pages always have one.
  watch.begin = () => Object.assign(watch, { frames: 0, calm: 0 });
  watch.isCalm = (isDrawn) => {
    if (++watch.frames === 2) watch.debouncing = [...timers];
    const isBusy = watch.frames < 2 || watch.debouncing.some((timer) => timers.has(timer)) || isAsking() || !isDrawn();
    watch.calm = isBusy ? 0 : watch.calm + 1;
    return watch.calm >= 3;
  };
  return watch.begin();
})();
