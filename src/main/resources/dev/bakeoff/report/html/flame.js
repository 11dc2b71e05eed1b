// Draws each differential flame graph from the JSON in its figure. It is served as the end of report.js.
(() => {
  "use strict";
  const ROW_PIXELS = 28;
  // A box that has less of the graph's width appears once the reader zooms in, unless it is coloured or found.
  const NARROWEST = 0.003;
  const percent = (share) => (100 * share).toFixed(share > 0 && share < 0.001 ? 2 : 1) + "%";
  const sum = (boxes, side) => boxes.reduce((total, box) => total + box[side], 0);

  // Links the boxes to their callers and callees, under one box for the whole time, which comes first.
  function treeOf(graph) {
    const root = { depth: 0, function: { name: "all", file: "" }, callees: [] };
    const path = [root];
    const boxes = graph.boxes.map((each) => {
      const box = { ...each, depth: each.depth + 1, function: graph.functions[each.function], caller: path[each.depth], callees: [] };
      box.caller.callees.push(box);
      path[box.depth] = box;
      return box;
    });
    return [Object.assign(root, { baseline: 1, contender: graph.ratio }), ...boxes];
  }

  function setUp(figure) {
    const graph = JSON.parse(figure.querySelector("script").textContent);
    const [search, causes, widths, reset, found, stacks, chosen] =
      ["input", ".causes", ".widths", "button", ".found", ".stacks", ".chosen"].map((selector) => figure.querySelector(selector));
    const boxes = treeOf(graph);
    const [root] = boxes;
    const size = (box) => box.baseline * (1 - widths.value) + box.contender * widths.value;
    const widestFirst = (some) => [...some].sort((a, b) => b.baseline + b.contender - a.baseline - a.contender);
    const times = (baseline, contender) =>
      `${percent(baseline)} in ${graph.baseline} and ${percent(contender)} in ${graph.contender}, as shares of the baseline's whole time`;
    let zoomed = root;
    let matches = new Set();
    let drawn = [];

    function describe(box) {
      const { name, file, change } = box.function;
      const verdict = box.clear ? `Its clear change, under all callers: ${change}.`
        : change ? "Its clear change lies under other callers." : "No clear change of its own.";
      return `${name}${file && ` (${file})`}\nWith its callees: ${times(box.baseline, box.contender)}.` + (box === root ? "" : "\n" + verdict);
    }

    function add(box, left, width) {
      const { name, slower } = box.function;
      const element = Object.assign(document.createElement("div"), { className: "box", title: describe(box), tabIndex: -1 });
      element.textContent = (box.clear ? (slower ? "▲ " : "▼ ") : "") + name;
      element.setAttribute("role", "button");
      if (box.clear) element.classList.add(slower ? "slower" : "faster");
      element.classList.toggle("match", matches.has(box));
      element.classList.toggle("above", box.depth < zoomed.depth);
      Object.assign(element.style, { left: 100 * left + "%", width: 100 * width + "%", top: box.depth * ROW_PIXELS + "px" });
      element.addEventListener("click", () => zoomTo(box).focus({ preventScroll: true }));
      element.addEventListener("focus", () => choose(box));
      element.addEventListener("keydown", (event) => onKey(event, box));
      box.element = element;
      drawn.push(box);
    }

    function addWithCallees(box, left) {
      const width = size(box) / size(zoomed);
      if (width >= NARROWEST || (width > 0 && (box.clear || matches.has(box)))) add(box, left, width);
      let at = left;
      for (const callee of box.callees) {
        addWithCallees(callee, at);
        at += size(callee) / size(zoomed);
      }
    }

    function draw() {
      // A function that is new or gone has no width on one side.
      if (!size(zoomed)) widths.value = "0.5";
      drawn = [];
      for (let caller = zoomed.caller; caller; caller = caller.caller) add(caller, 0, 1);
      addWithCallees(zoomed, 0);
      stacks.replaceChildren(...drawn.map((box) => box.element));
      stacks.style.height = (1 + Math.max(...drawn.map((box) => box.depth))) * ROW_PIXELS + "px";
      choose(zoomed);
    }

    // Only the chosen box is a stop for the Tab key, so that it does not have to pass them all.
    function choose(box) {
      drawn.forEach((each) => (each.element.tabIndex = each === box ? 0 : -1));
      chosen.textContent = describe(box);
    }

    // The stacks may be deeper than the graph is high, so this brings a box into its view, with a few callers.
    const reveal = (box) => (stacks.scrollTop = (box.depth - 5) * ROW_PIXELS);

    function zoomTo(box) {
      zoomed = box;
      draw();
      reveal(box);
      return box.element;
    }

    function onKey(event, box) {
      const row = drawn.filter((each) => each.depth === box.depth);
      const below = drawn.filter((each) => each.caller === box);
      const moves = {
        ArrowUp: () => drawn.find((each) => each === box.caller)?.element,
        ArrowDown: () => widestFirst(below)[0]?.element,
        ArrowLeft: () => row[row.indexOf(box) - 1]?.element,
        ArrowRight: () => row[row.indexOf(box) + 1]?.element,
        Enter: () => zoomTo(box),
        " ": () => zoomTo(box),
        Escape: () => zoomTo(root),
      };
      if (!moves[event.key]) return;
      event.preventDefault();
      moves[event.key]()?.focus();
    }

    function find() {
      const text = search.value.trim().toLowerCase();
      const has = ({ name, file }) => name.toLowerCase().includes(text) || file.toLowerCase().includes(text);
      matches = new Set(text ? boxes.slice(1).filter((box) => has(box.function)) : []);
      // A match inside another is already in that one's time.
      const isInside = (box) => box.caller && (matches.has(box.caller) || isInside(box.caller));
      const outer = [...matches].filter((box) => !isInside(box));
      found.textContent = !text ? "" : !matches.size ? "No box matches."
        : `${matches.size} found: ${times(sum(outer, "baseline"), sum(outer, "contender"))}. Enter zooms to the next.`;
      zoomTo(root);
      if (matches.size) reveal(widestFirst(matches)[0]);
    }

    // A box of a few pixels cannot be tapped, so a list leads to each clear change.
    const clear = graph.functions.map((each) => widestFirst(boxes.filter((box) => box.clear && box.function === each))[0]).filter(Boolean);
    clear.forEach((box, i) => causes.append(new Option(`${box.function.change.split(" ")[0]} ${box.function.name.slice(0, 60)}`, i)));
    causes.hidden = !clear.length;
    causes.addEventListener("change", () => zoomTo(clear[causes.value] ?? root));
    widths.addEventListener("change", draw);
    search.addEventListener("input", find);
    search.addEventListener("keydown", (event) => {
      const all = widestFirst(matches);
      if (event.key === "Enter" && all.length) zoomTo(all[(all.indexOf(zoomed) + 1) % all.length]);
    });
    reset.addEventListener("click", () => {
      search.value = causes.value = "";
      widths.value = "0.5";
      find();
    });
    draw();
    if (clear.length && (clear[0].depth + 1) * ROW_PIXELS > stacks.clientHeight) reveal(clear[0]);
  }

  document.querySelectorAll(".flame").forEach(setUp);
})();
