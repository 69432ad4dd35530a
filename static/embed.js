// Optional, for the host page: fits each MCC Calculator frame to its content.
(() => {
  const home = new URL("..", document.currentScript.src).href;
  const frames = () => [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(home));

  addEventListener("message", ({ source, origin, data }) => {
    // A sandboxed frame's origin is "null", so the sending window is checked as well.
    const frame = frames().find((candidate) => candidate.contentWindow === source);
    const ours = frame && [new URL(home).origin, "null"].includes(origin);
    if (ours && data?.subject === "lti.frameResize" && data.height > 0) frame.height = Math.min(data.height, 10000);
  });
  for (const frame of frames()) frame.contentWindow?.postMessage({ message: "ready" }, "*");
})();
