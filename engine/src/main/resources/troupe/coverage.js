// Sorts the files by the heading that was chosen, and the other way when it is chosen again.
const headings = [...document.querySelectorAll("#headings button")];
headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const direction = heading.dataset.order === "up" ? -1 : 1;
    headings.forEach((other) => delete other.dataset.order);
    heading.dataset.order = direction === 1 ? "up" : "down";
    const cell = (file) => file.firstElementChild.children[column];
    const compare = (left, right) =>
      column === 0 ? left.textContent.localeCompare(right.textContent) : left.dataset.percent - right.dataset.percent;
    const list = document.getElementById("files");
    for (const file of [...list.children].sort((left, right) => direction * compare(cell(left), cell(right)))) {
      list.append(file);
    }
  });
});
