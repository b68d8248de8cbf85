const grid = document.getElementById("grid");
const dialog = document.querySelector("dialog");

function sortBy(heading) {
  const column = heading.cellIndex;
  const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
  const compare = (a, b) =>
    column === 0 ? a.textContent.localeCompare(b.textContent, undefined, { numeric: true }) : a.dataset.score - b.dataset.score;
  const sign = order === "ascending" ? 1 : -1;
  const rows = [...grid.tBodies[0].rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  for (const row of rows) grid.tBodies[0].append(row);
}

grid.addEventListener("click", ({ target }) => {
  const cell = target.closest("td, th");
  if (cell?.closest("thead")) {
    sortBy(cell);
  } else if (cell?.querySelector("template")) {
    dialog.querySelector("pre").textContent = cell.querySelector("template").content.textContent;
    dialog.showModal();
  }
});
