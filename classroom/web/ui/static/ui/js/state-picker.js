// The map and the region buttons tick the picker's checkboxes, which hold the value.
// A script that sets the checkboxes itself fires a bubbling "change" on one to redraw the map.

for (const picker of document.querySelectorAll("[data-state-picker]")) {
  const boxes = [...picker.querySelectorAll("input")];
  const inRegion = (region) => boxes.filter((box) => !region || box.dataset.in === region);
  const allTicked = (group) => group.every((box) => box.checked);

  function draw() {
    const chosen = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    for (const shape of picker.querySelectorAll("[data-state]")) {
      shape.classList.toggle("is-chosen", chosen.has(shape.dataset.state));
    }
    for (const button of picker.querySelectorAll("[data-region]")) {
      const { region } = button.dataset;
      const pressed = allTicked(inRegion(region)) && !(region && allTicked(boxes));
      button.setAttribute("aria-pressed", pressed);
    }
    picker.querySelector("[data-count]").textContent = chosen.size;
  }

  function tick(group, checked) {
    for (const box of group) box.checked = checked;
  }

  picker.addEventListener("click", (event) => {
    const target = event.target.closest("[data-state], [data-region], [data-clear]");
    if (!target) return;
    const { state, region } = target.dataset;
    if ("clear" in target.dataset) {
      tick(boxes, false);
    } else {
      // With all fifty picked, a click on a region means "only this one".
      if (region && allTicked(boxes)) tick(boxes, false);
      const group = state ? boxes.filter((box) => box.value === state) : inRegion(region);
      tick(group, !allTicked(group));
    }
    boxes[0].dispatchEvent(new Event("change", { bubbles: true }));
  });
  picker.addEventListener("change", draw);
  draw();
}
