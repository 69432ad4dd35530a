// Tells the host page how tall this frame's content is.
(() => {
  const secret = /secret=(\w+)/.exec(location.hash)?.[1];

  function report() {
    if (document.fullscreenElement) return;
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    // Canvas and embed.js
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
    // WordPress
    if (secret) parent.postMessage({ message: "height", value: height, secret }, "*");
  }

  new ResizeObserver(report).observe(document.body);
  // A host script that loads after the frame asks again.
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.message === "ready") report();
  });
})();
