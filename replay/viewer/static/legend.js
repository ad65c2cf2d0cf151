// The legend of the marks on the table's tiles. Each mark is a class name and has a label.

const LEGEND_MARKS = ["latest", "faulty", "evidence", "cause", "tsumogiri", "called", "sideways"];

function renderLegend(marks) {
  const renderItem = (mark) => {
    const sample = drawInlineRow([{ name: "2p", sideways: mark === "sideways", highlights: mark }], "");
    return createHtml("li", {}, sample, createHtml("span", {}, renderLabel(`legend.${mark}`)));
  };
  return createHtml("ul", { class: "tile-legend" }, marks.map(renderItem));
}
