// Give the stock sliders accessible names, and send a learner's moves as they happen.
// `controls.py` says why ipywidgets' own continuous_update is not used.

export function tendSliders(el, model, ids, { onTouch, onReady }) {
  let tries = 0;
  const timer = setInterval(async () => {
    // The sliders are sibling widgets, which render in their own time.
    const view = el.closest(".ll-view");
    const tracks = [...(view?.querySelectorAll(".noUi-target") ?? [])];
    const ready = view?.querySelector(".ll-controls button") && tracks.length === ids.length;
    if (ready || ++tries > 1200) clearInterval(timer);
    if (!ready) return;

    const controls = view.querySelector(".ll-controls");
    controls.dataset.lmSuppressShortcuts = true;
    for (const type of ["pointerdown", "keydown"]) controls.addEventListener(type, onTouch, true);
    for (const [i, track] of tracks.entries()) {
      const slider = await model.widget_manager.get_model(ids[i]);
      const name = slider.get("description");
      const handle = track.querySelector(".noUi-handle");
      const readout = track.closest(".widget-slider").querySelector(".widget-readout");
      handle.setAttribute("aria-label", name);
      readout.setAttribute("role", "textbox");
      readout.setAttribute("aria-label", `${name}: type a value`);
      readout.addEventListener("focus", () => getSelection().selectAllChildren(readout));
      const say = () => handle.setAttribute("aria-valuetext", readout.textContent);
      new MutationObserver(say).observe(readout, { childList: true });
      say();
      track.noUiSlider.on("slide", ([position]) => {
        const value = slider.has("base") ? slider.get("base") ** position : position;
        // The slider has moved already, so the message need not wait for it to be redrawn.
        slider.set("value", value, { silent: true });
        slider.save_changes();
      });
    }
    onReady(view);
    view.dataset.ready = true;
  }, 50);
  return () => clearInterval(timer);
}
