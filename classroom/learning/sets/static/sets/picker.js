// The map and the sets' buttons tick the picker's checkboxes, which hold the value.
// A script that sets the checkboxes itself fires a bubbling "change" on one to redraw the map.

for (const picker of document.querySelectorAll("[data-state-picker]")) {
  const boxes = [...picker.querySelectorAll("input")];
  const boxesOf = (codes) => boxes.filter((box) => codes.split(" ").includes(box.value));
  const allTicked = (group) => group.every((box) => box.checked);
  const tick = (group, checked) => group.forEach((box) => (box.checked = checked));

  function draw() {
    const chosen = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    for (const shape of picker.querySelectorAll("[data-state]")) {
      shape.classList.toggle("is-chosen", chosen.has(shape.dataset.state));
    }
    for (const button of picker.querySelectorAll("[data-set]")) {
      const group = boxesOf(button.dataset.set);
      const mustBeExact = "alone" in button.dataset || allTicked(boxes);
      button.setAttribute("aria-pressed", allTicked(group) && (!mustBeExact || group.length === chosen.size));
    }
    picker.querySelector("[data-count]").textContent = chosen.size;
  }

  // Sets add up, and a second click takes one out. With all fifty picked, a click means "only these".
  function pickSet(button) {
    const group = boxesOf(button.dataset.set);
    if ("alone" in button.dataset || (allTicked(boxes) && group.length < boxes.length)) tick(boxes, false);
    tick(group, !allTicked(group));
  }

  picker.addEventListener("click", (event) => {
    const target = event.target.closest("[data-state], [data-set], [data-clear]");
    if (!target) return;
    if ("clear" in target.dataset) tick(boxes, false);
    else if ("set" in target.dataset) pickSet(target);
    else for (const box of boxesOf(target.dataset.state)) box.checked = !box.checked;
    boxes[0].dispatchEvent(new Event("change", { bubbles: true }));
  });
  picker.addEventListener("change", draw);
  draw();
}
