// Where a learner's progress is kept: in the course system that opened the page, or else in the browser.
const progress = (() => {
  // SCORM 1.2 puts its interface on a window above this one, or above the one that opened it.
  function findRuntime(from) {
    try {
      if (from?.API?.LMSInitialize) return from.API;
    } catch {
      // That window is another site's. One further up may be the course system's.
    }
    return from && from.parent !== from ? findRuntime(from.parent) : undefined;
  }

  function inTheBrowser() {
    const key = `mcc-course ${location.pathname}`;
    return {
      canForget: true,
      load() {
        try {
          return localStorage.getItem(key);
        } catch {
          return null; // A sandboxed frame has no storage, so the progress lasts as long as the page.
        }
      },
      save(record) {
        try {
          localStorage.setItem(key, record);
        } catch {}
        return true;
      },
    };
  }

  function inTheCourseSystem(runtime) {
    const began = Date.now(), isGraded = runtime.LMSGetValue("cmi.core.lesson_mode") !== "review";
    // As HH:MM:SS, which holds less than a day.
    const elapsed = () => new Date(Math.min(Date.now() - began, 86_399_000)).toISOString().slice(11, 19);
    addEventListener("pagehide", () => runtime.LMSFinish(""), { once: true });
    return {
      canForget: false,
      load: () => runtime.LMSGetValue("cmi.suspend_data"),
      // It is all sent at every step, since a closing page may no longer reach its server.
      save(record, { answered, right, count }) {
        if (!isGraded) return true;
        const values = {
          "cmi.suspend_data": record,
          "cmi.core.lesson_status": answered === count ? "completed" : "incomplete",
          // Even when complete: a fresh start would put a lower score over this one.
          "cmi.core.exit": "suspend",
          "cmi.core.session_time": elapsed(),
          ...(answered && { "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": (100 * right) / count }),
        };
        for (const [name, value] of Object.entries(values)) runtime.LMSSetValue(name, String(value));
        return String(runtime.LMSCommit("")) === "true";
      },
    };
  }

  const runtime = findRuntime(window) ?? findRuntime(top.opener);
  // A runtime may refuse to start twice, as after a reload of the frame, and still work.
  runtime?.LMSInitialize("");
  return runtime ? inTheCourseSystem(runtime) : inTheBrowser();
})();
