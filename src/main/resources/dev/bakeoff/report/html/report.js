// Draws each figure from the JSON beside it, makes tables sortable, and works the copy buttons.
// A site's older pages load its newest copy of this file, so the JSON may only gain fields.
(() => {
  "use strict";
  // Okabe and Ito's colours, which the colour-blind can tell apart; symbols differ too.
  const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b8a900", "#8a8a8a"];
  const SYMBOLS = ["circle", "rect", "triangle", "diamond", "roundRect"];
  const SCALES = {
    s: [[1, " s"], [1e-3, " ms"], [1e-6, " µs"], [1e-9, " ns"]],
    B: [[2 ** 30, " GiB"], [2 ** 20, " MiB"], [2 ** 10, " KiB"], [1, " B"]],
    "B/s": [[2 ** 30, " GiB/s"], [2 ** 20, " MiB/s"], [2 ** 10, " KiB/s"], [1, " B/s"]],
  };
  const DRAWN_AT_ONCE = 60;
  // Values that span this factor would leave the small ones flat on a plain axis.
  const LOG_FROM = 10;
  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const colour = (row) => COLOURS[row.colour % COLOURS.length];
  const symbol = (row) => SYMBOLS[row.colour % SYMBOLS.length];
  // An older page has no short names. A name's end is then kept, since that is where most differ.
  const short = (text, length) => (text.length > length ? text.slice(0, 4) + "…" + text.slice(5 - length) : text);
  const shortName = (row, width) => (width < 520 ? row.narrow ?? short(row.name, 18) : row.wide ?? short(row.name, 32));
  // An interval whose ends are further apart than this says too little to be printed.
  const WIDEST_RATIO = 100;

  function amount(value, unit) {
    if (unit === "%") return Number((100 * value).toPrecision(3)) + "%";
    const suffix = unit === "1" ? "" : unit === "1/s" ? "/s" : " " + unit;
    const scales = SCALES[unit] || [[1e9, "G" + suffix], [1e6, "M" + suffix], [1e3, "k" + suffix], [1, suffix]];
    const [size, name] = scales.find(([least]) => Math.abs(value) >= least) || scales[scales.length - 1];
    return value === 0 ? "0" : Number((value / size).toPrecision(3)) + name;
  }

  // The padding makes labels that would merely touch count as overlapping, so that one is hidden.
  const valueAxis = (format, more) => ({
    type: "value", splitNumber: 4, axisLabel: { formatter: format, color: css("--quiet"), hideOverlap: true, padding: [0, 4], margin: 12 },
    nameTextStyle: { color: css("--quiet") },
    axisLine: { show: false }, axisTick: { show: false }, splitLine: { lineStyle: { color: css("--rule") } }, ...more,
  });
  const categoryAxis = (labels, shown, more) => ({
    type: "category", data: labels, axisTick: { show: false }, axisLine: { lineStyle: { color: css("--rule") } },
    axisLabel: { color: css("--ink"), formatter: (_, i) => shown[i], hideOverlap: true, padding: [0, 4] }, ...more,
  });
  const nameAxis = (chart, width) =>
    categoryAxis(chart.rows.map((row) => row.name), chart.rows.map((row) => shortName(row, width)), { inverse: true });
  const ticksAcross = (width) => ({ splitNumber: width < 420 ? 2 : 3 });

  // Round numbers of bytes are not round in KiB, so such an axis gets steps of its own.
  function fromZero(unit, most, steps) {
    if (!unit.startsWith("B") || !(most > 0)) return { min: 0 };
    const interval = 2 ** Math.ceil(Math.log2(most / (steps + 1)));
    return { min: 0, interval, max: Math.ceil(most / interval) * interval };
  }

  const extent = (values) => [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];

  // The ends are the powers around the values. ECharts finds them too, and would round a given min to zero.
  function logAxis(values, logBase) {
    const [least, most] = extent(values).map((value) => Math.log(value) / Math.log(logBase));
    return { type: "log", logBase, ends: [logBase ** Math.floor(least), logBase ** Math.ceil(most)] };
  }

  // On a log axis, one contender that is far off does not flatten the rest.
  function spread(values, unit) {
    const [least, most] = extent(values);
    if (!(least > 0)) return { scale: true };
    return logAxis(values, unit.startsWith("B") || most < LOG_FROM * least ? 2 : 10);
  }

  // Steps stand at their true distances, on a log scale if that keeps the closest two further apart.
  function stepAxis(amounts) {
    const closest = (at) => extent(at.slice(1).map((each, i) => each - at[i]))[0] / (at.at(-1) - at[0]);
    const [least, most] = [amounts[0], amounts.at(-1)];
    if (least > 0 && most >= LOG_FROM * least && closest(amounts.map(Math.log)) > closest(amounts)) {
      const margin = (most / least) ** 0.05;
      return { type: "log", min: least / margin, max: most * margin };
    }
    const margin = 0.05 * (most - least) || 1;
    return { type: "value", min: least - margin, max: most + margin };
  }

  const scaleName = (name, axis) => [name, axis.type === "log" && "log scale"].filter(Boolean).join(", ");
  const nameBelow = (name) => ({ name, nameLocation: "middle", nameGap: 30, nameTextStyle: { color: css("--quiet") } });
  const nameAbove = (name) => ({ name, nameTextStyle: { color: css("--quiet"), align: "left" } });
  // ECharts would read the braces in a name as a template, so a label comes from a function.
  const pointLabel = (text, more) => ({
    show: true, formatter: () => text, color: css("--ink"), fontSize: 11, textBorderColor: css("--page"), textBorderWidth: 3, ...more,
  });

  // These stand on a second, hidden axis, from 0 at the bottom of the plot to 1 at its top.
  const FRAME_AXIS = { show: false, min: 0, max: 1, axisLabel: { show: false } };
  const onTheFrame = (data, more) => ({
    type: "scatter", yAxisIndex: 1, silent: true, clip: false, symbol: "rect", symbolSize: 1, color: css("--quiet"), data, ...more,
  });

  // A log axis is fitted to the means, since an interval may reach below zero. Such a bar runs off its end.
  function fitted([at, low, high], { ends }) {
    if (!ends) return [at, low, high, low, high];
    return [at, Math.max(low, ends[0] * 1.01), Math.min(high, ends[1] / 1.01), Math.max(low, ends[0] / 1e3), high];
  }

  // Each point is a place on the other axis, a low and a high.
  const whiskers = (points, upright, stroke, name, axis = {}) => ({
    type: "custom", name, data: points.filter(([, low, high]) => low < high).map((point) => fitted(point, axis)), silent: true, z: 3, clip: true,
    itemStyle: { color: stroke }, encode: upright ? { x: 0, y: [1, 2] } : { y: 0, x: [1, 2] },
    renderItem(_, api) {
      const [a, b] = [3, 4].map((end) => api.coord(upright ? [api.value(0), api.value(end)] : [api.value(end), api.value(0)]));
      const [dx, dy] = upright ? [4, 0] : [0, 5];
      const cap = ([x, y]) => [[x - dx, y - dy], [x + dx, y + dy], [x, y]];
      return { type: "polyline", shape: { points: [...cap(a), b, ...cap(b)] }, style: { stroke, fill: null, lineWidth: 1.5 } };
    },
  });
  const withBounds = (name, [mean, low, high], format) =>
    name + "\n" + format(mean) + (low < high ? " (" + format(low) + " to " + format(high) + ")" : "");

  const noRemark = () => "";

  // Each gives ECharts' option, a point's tooltip and, if there is a legend, what follows a name in it.
  const BUILDERS = {
    bars: (chart, format, width) => ({
      xAxis: valueAxis(format, {
        ...ticksAcross(width),
        ...(chart.rows.every((row) => row.values[0] >= 0)
          && fromZero(chart.unit, Math.max(...chart.rows.map((row) => row.values[2])), ticksAcross(width).splitNumber)),
      }),
      yAxis: nameAxis(chart, width),
      describe: (point) => withBounds(point.name, chart.rows[point.dataIndex].values, format),
      series: [
        { type: "bar", barMaxWidth: 20, data: chart.rows.map((row) => ({ value: row.values[0], itemStyle: { color: colour(row) } })) },
        whiskers(chart.rows.map((row, i) => [i, row.values[1], row.values[2]]), false, css("--ink")),
      ],
    }),

    // Drawn in logarithms, so that half and double lie equally far from 1.
    ratios(chart, _, width) {
      const logs = chart.rows.map((row) => row.values.map(Math.log2));
      const margin = Math.log2(1 + chart.margin);
      // This is the rule of Difference.java, so that a tooltip has its table's figure.
      const times = (log) => {
        const factor = 2 ** Math.abs(log);
        const [size, unit] = factor >= 1.995 ? [factor, "×"] : [100 * Math.abs(2 ** log - 1), "%"];
        const number = size >= 9.95 ? Math.round(size).toLocaleString("en") : size >= 0.095 ? size.toFixed(1) : size.toPrecision(1);
        return size < 1e-6 ? "0%" : `${number}${unit} ${log < 0 ? chart.below : chart.above}`;
      };
      const tooWide = ([, low, high]) => !(high - low < Math.log2(WIDEST_RATIO));
      const ends = [...logs.flatMap((each) => (tooWide(each) ? [each[0] - 2, each[0] + 2] : each)), -2 * margin, 2 * margin];
      const [least, most] = [Math.min(...ends), Math.max(...ends)];
      return {
        grid: { left: 8, right: 44, top: 8, bottom: 8, containLabel: true },
        xAxis: valueAxis(times, ticksAcross(width)),
        yAxis: nameAxis(chart, width),
        describe: (point) => withBounds(point.name, logs[point.dataIndex].slice(0, tooWide(logs[point.dataIndex]) ? 1 : 3), times),
        series: [
          {
            type: "scatter", symbolSize: 12, z: 4,
            data: chart.rows.map((row, i) => ({ value: [logs[i][0], i], name: row.name, itemStyle: { color: colour(row), opacity: 1 } })),
            markArea: { silent: true, itemStyle: { color: css("--quiet"), opacity: 0.25 }, data: [[{ xAxis: -margin }, { xAxis: margin }]] },
          },
          whiskers(logs.map(([, low, high], i) => [i, Math.max(low, least), Math.min(high, most)]), false, css("--ink")),
          { type: "scatter", symbolSize: 0, silent: true, data: [least, most].map((end) => [end, 0]) },
        ],
      };
    },

    boxes: (chart, format, width) => ({
      xAxis: valueAxis(format, { scale: true, ...ticksAcross(width) }),
      yAxis: nameAxis(chart, width),
      describe: (point) => point.name + "\n" + chart.rows[point.dataIndex].values.map(format).join(", "),
      series: [{
        type: "boxplot", boxWidth: [8, 18],
        data: chart.rows.map((row) => ({ value: row.values, itemStyle: { color: css("--panel"), borderColor: colour(row), borderWidth: 2 } })),
      }],
    }),

    timeline: (chart, format) => ({
      xAxis: valueAxis((round) => "#" + round, { minInterval: 1, min: 1, max: "dataMax" }),
      yAxis: valueAxis(format, { scale: true }),
      legend: noRemark,
      describe: (point) => point.seriesName + "\nround " + point.value[0] + ": " + format(point.value[1]),
      series: chart.rows.map((row) => ({
        type: "line", name: row.name, data: row.values, color: colour(row), symbol: symbol(row),
        symbolSize: row.values.length > 40 ? 3 : 7, lineStyle: { width: 1.2 },
      })),
    }),

    pareto(chart, format, width) {
      const acrossUnit = chart.acrossUnit ?? "B";
      const across = (value) => amount(value, acrossUnit);
      const byFirst = [...chart.rows].sort((a, b) => a.values[0] - b.values[0] || a.values[1] - b.values[1]);
      const front = byFirst.filter((row, i) => ("unbeaten" in chart
        ? chart.rows.indexOf(row) < chart.unbeaten
        : byFirst.slice(0, i).every((smaller) => row.values[1] < smaller.values[1])));
      const noisy = chart.rows.slice(front.length, front.length + (chart.tooNoisy ?? 0));
      const [first, second] = chart.axes ?? [];
      const [x, y] = [acrossUnit, chart.unit].map((unit, i) => spread(chart.rows.map((row) => row.values[i]), unit));
      const isFarRight = (row) => x.ends && Math.log(x.ends[1] / row.values[0]) < 0.25 * Math.log(x.ends[1] / x.ends[0]);
      return {
        grid: { left: 8, right: 36, top: 36, bottom: 32, containLabel: true },
        xAxis: valueAxis(across, { ...x, ...nameBelow(scaleName(first, x)) }),
        yAxis: valueAxis(format, { ...y, ...nameAbove(scaleName(second, y)) }),
        legend: (row) => (front.includes(row) ? " ★" : noisy.includes(row) ? " (too noisy)" : ""),
        describe: (point) => point.seriesName + "\n" + across(point.value[0]) + ", " + format(point.value[1]),
        series: [
          {
            type: "line", data: front.map((row) => row.values.slice(0, 2)), silent: true, symbol: "circle", symbolSize: 22, showAllSymbol: true,
            itemStyle: { color: "transparent", borderColor: css("--quiet"), borderWidth: 1 }, lineStyle: { color: css("--quiet"), type: "dashed" },
          },
          ...chart.rows.map((row) => ({
            type: "scatter", name: row.name, data: [row.values.slice(0, 2)], color: colour(row), symbol: symbol(row), symbolSize: 12, z: 4,
            label: pointLabel(shortName(row, width), { position: isFarRight(row) ? "left" : "right", distance: 8 }),
            labelLayout: { hideOverlap: true },
          })),
          ...chart.rows.flatMap((row) => {
            const [atX, atY, left, right, low, high] = row.values;
            return [whiskers([[atY, left, right]], false, colour(row), row.name, x), whiskers([[atX, low, high]], true, colour(row), row.name, y)];
          }),
        ],
      };
    },

    rates(chart, format) {
      const limits = (chart.limits ?? []).filter((limit) => limit > 0);
      const marks = (data) => ({ type: "line", data: [], markLine: { silent: true, symbol: "none", precision: 9, data } });
      return {
        xAxis: valueAxis((rate) => amount(rate, "1/s"), { scale: true }),
        yAxis: [valueAxis(format, { type: "log" }), FRAME_AXIS],
        legend: (row) => (chart.results ?? []).filter(([of]) => of === row.colour).map(([, , text]) => ": " + text).join(""),
        describe: (point) => point.seriesName + "\n" + amount(point.value[0], "1/s") + ": " + format(point.value[1]),
        series: [
          ...chart.rows.map((row) => ({
            type: "scatter", name: row.name, color: colour(row), symbol: symbol(row), symbolSize: 9,
            data: row.values.map(([rate, latency, held]) => ({ value: [rate, latency], symbol: (held ? "" : "empty") + symbol(row) })),
          })),
          marks(limits.map((limit) => ({
            yAxis: limit, lineStyle: { color: css("--bad") }, label: pointLabel("limit " + format(limit), { position: "insideEndBottom", color: css("--bad") }),
          }))),
          marks((chart.results ?? []).map(([of, rate]) => ({ xAxis: rate, lineStyle: { color: colour({ colour: of }), type: "solid" }, label: { show: false } }))),
          // A line does not stretch its axis, and its label cannot give way to another, so points do both.
          { type: "scatter", symbolSize: 0, silent: true, data: limits.map((limit) => [chart.rows[0].values[0][0], limit]) },
          onTheFrame(
            (chart.results ?? []).map(([, rate, text]) => ({ value: [rate, 1], label: pointLabel(text, { position: "top" }) })),
            { labelLayout: { hideOverlap: true } }),
        ],
      };
    },

    // A bisection's commits, by their places in history. A broken one has a place, but no figure.
    history(chart, format) {
      const show = chart.ratios ? (ratio) => Number(ratio.toPrecision(3)) + "×" : format;
      const [measured, broken] = [true, false].map((has) => chart.rows.filter((row) => row.values.length > 1 === has));
      const isCulprit = (row) => chart.culprits.includes(row.values[0]);
      // Rich text would take {a|b} in a subject for a style, and does not wrap by itself.
      const literal = (text) => text.replace(/(.{1,40})(?: |$)|(.{40})/gu, "$1$2\n").trimEnd().replaceAll("{", "{\u200b");
      const culprit = (row) => ({
        symbol: "diamond", symbolSize: 18, itemStyle: { color: css("--bad") },
        // The line goes on level after a step, so there is more room before it.
        label: pointLabel(row.narrow, { position: row.values[0] > chart.last / 4 ? "left" : "right" }),
      });
      return {
        grid: { left: 8, right: 32, top: 16, bottom: 32, containLabel: true },
        xAxis: valueAxis(String, { min: 0, max: chart.last, minInterval: 1, ...nameBelow("commits after the oldest (◆ culprit, ✕ broken)") }),
        yAxis: [valueAxis(show, { scale: true }), FRAME_AXIS],
        describe({ seriesIndex, dataIndex }) {
          const row = (seriesIndex ? broken : measured)[dataIndex];
          return seriesIndex ? literal(row.name) + "\nbroken" : withBounds(literal(row.name), row.values.slice(1), show);
        },
        series: [
          {
            type: "line", color: COLOURS[0], symbol: "circle", symbolSize: 10, showAllSymbol: true, z: 4, lineStyle: { type: "dotted" },
            labelLayout: { hideOverlap: true }, data: measured.map((row) => ({ value: row.values.slice(0, 2), ...(isCulprit(row) && culprit(row)) })),
          },
          onTheFrame(broken.map((row) => ({ value: [row.values[0], 0], label: pointLabel("✕", { color: css("--bad"), fontSize: 15 }) })),
            { silent: false, symbolSize: 18, color: "transparent" }),
          { ...whiskers(measured.map(({ values: [place, , low, high] }) => [place, low, high]), true, css("--ink")), clip: false },
        ],
      };
    },
    lines(chart, format) {
      const amounts = chart.amounts ?? [];
      const shown = chart.shortLabels ?? chart.labels.map((label) => short(label, 18));
      const at = (step) => amounts[step] ?? step;
      const x = amounts.length ? { ...stepAxis(amounts), axisLabel: { show: false }, splitLine: { show: false } } : {};
      const means = chart.rows.flatMap((row) => row.values.flatMap((point) => point.slice(0, 1)));
      const [least, most] = extent(means);
      const y = least > 0 && (chart.log || most >= LOG_FROM * least) ? spread(means, chart.unit) : { min: least < 0 ? null : 0 };
      const isOverloaded = (row, step) => chart.overloaded?.some((each) => each[0] === row && each[1] === step);
      const point = (row, i, step) => {
        const mean = row.values[step][0] ?? null;
        const value = amounts.length ? [at(step), mean] : mean;
        return isOverloaded(i, step) ? { value, symbol: "empty" + symbol(row), symbolSize: 12, label: pointLabel("overloaded", { position: "top" }) } : value;
      };
      const name = nameBelow(scaleName(chart.parameter, x));
      return {
        grid: { left: 8, right: 32, top: 36, bottom: amounts.length ? 48 : chart.parameter ? 28 : 8, containLabel: true },
        xAxis: amounts.length ? valueAxis(String, { ...x, ...name }) : categoryAxis(chart.labels, shown, name),
        yAxis: [valueAxis(format, { ...y, name: scaleName("", y) }), FRAME_AXIS],
        legend: noRemark,
        describe: ({ seriesName, seriesIndex, dataIndex }) => withBounds(seriesName + " at " + chart.labels[dataIndex], chart.rows[seriesIndex].values[dataIndex], format)
          + (isOverloaded(seriesIndex, dataIndex) ? "\noverloaded" : ""),
        series: [
          ...chart.rows.map((row, i) => ({
            type: chart.unordered ? "scatter" : "line", name: row.name, data: row.values.map((_, step) => point(row, i, step)),
            color: colour(row), symbol: symbol(row), symbolSize: chart.labels.length > 60 ? 3 : 9, labelLayout: { hideOverlap: true },
            showAllSymbol: true, cursor: "default",
          })),
          ...chart.rows.map((row, i) => whiskers(
            row.values.map(([, low, high], step) => (isOverloaded(i, step) ? [] : [at(step), low, high])), true, colour(row), row.name, y)),
          onTheFrame(
            amounts.map((each, step) => ({ value: [each, 0], label: pointLabel(shown[step], { position: "bottom", fontSize: 12, padding: [0, 3] }) })),
            { symbolSize: [1, 6], labelLayout: { hideOverlap: true } }),
          onTheFrame(
            (chart.missing ?? []).filter(([row]) => row < chart.rows.length).map(([row, step], i, all) => ({
              value: [at(step), 0.96 - 0.06 * all.slice(0, i).filter((each) => each[1] === step).length],
              label: pointLabel("✕", { color: colour(chart.rows[row]), fontSize: 15, fontWeight: "bold" }),
            }))),
          {
            type: "line", data: [],
            markLine: {
              silent: true, symbol: "none", precision: 9, lineStyle: { color: css("--quiet") },
              label: { show: chart.flips?.length <= 2, formatter: "lead changes", color: css("--ink") }, data: (chart.flips || []).map((step) => ({ xAxis: at(step) })),
            },
          },
        ],
      };
    },
  };

  // The legend is a list below the chart, so that it wraps and can never cover the plot.
  function addLegend(figure, rows, remark) {
    const list = Object.assign(document.createElement("ul"), { className: "legend" });
    for (const row of rows) {
      const item = Object.assign(document.createElement("li"), { title: row.name });
      const className = `key colour${row.colour % COLOURS.length} symbol${row.colour % SYMBOLS.length}`;
      item.append(Object.assign(document.createElement("span"), { className }), row.name.length > 48 ? shortName(row, Infinity) : row.name);
      item.append(remark(row));
      list.append(item);
    }
    figure.append(list);
  }

  function draw(element) {
    const chart = JSON.parse(element.nextElementSibling.textContent);
    const { describe, legend, ...option } = BUILDERS[chart.type](chart, (value) => amount(value, chart.unit), element.clientWidth);
    if (legend && !element.parentNode.querySelector(".legend")) addLegend(element.parentNode, chart.rows, legend);
    echarts.dispose(element);
    const drawn = echarts.init(element, null, { renderer: "svg" });
    drawn.setOption({
      animation: false,
      grid: { left: 8, right: 32, top: legend ? 24 : 8, bottom: 8, containLabel: true },
      // Rich text is drawn, never parsed as HTML, so names stay text.
      tooltip: { renderMode: "richText", confine: true, formatter: describe },
      ...option,
    });
  }

  async function copy(button) {
    const text = button.previousElementSibling;
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served without TLS has no clipboard.
      button.textContent = "Selected: press Ctrl-C";
    }
  }

  // Numbers within texts are compared as numbers: n=2 before n=10, 0.25 before 0.5, and 1.2.9 before 1.2.10.
  function naturally(a, b) {
    const [left, right] = [a, b].map((text) => text.split(/(\d+(?:\.\d+)*)/));
    const differences = left.slice(0, right.length).map((piece, i) =>
      (i % 2 && piece - right[i]) || piece.localeCompare(right[i], undefined, { numeric: true }));
    return differences.find(Boolean) ?? left.length - right.length;
  }

  function sortBy(heading) {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = (a, b) => {
      if (!("value" in a.dataset)) return sign * naturally(...[a, b].map((cell) => cell.dataset.text ?? cell.textContent));
      const [x, y] = [a, b].map((cell) => Number(cell.dataset.value));
      return isNaN(x) - isNaN(y) || sign * (x - y) || 0;
    };
    [...heading.parentNode.cells].forEach((cell) => cell.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // A contender that failed stays last whatever its figures, since failing is often quick.
    const isOut = (row) => row.matches(".unranked") || (!heading.hasAttribute("class") && !!row.querySelector(".failed, .wrong, .invalid, .unsupported"));
    body.append(...[...body.rows].sort((a, b) => isOut(a) - isOut(b) || compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
  }

  // trend.js draws with these too.
  window.bakeoff = { amount, extent, COLOURS, LOG_FROM };
  document.body.classList.add("scripted");
  for (const heading of document.querySelectorAll("th")) {
    heading.tabIndex = 0;
    heading.title = "Sort by this column";
    heading.addEventListener("click", () => sortBy(heading));
    heading.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(heading));
  }

  document.querySelectorAll(".copyable button").forEach((button) => button.addEventListener("click", () => copy(button)));

  const charts = [...document.querySelectorAll(".chart")];
  const watcher = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting && !each.target.firstChild).forEach((each) => draw(each.target)),
    { rootMargin: "600px" });
  charts.forEach((element, i) => (i < DRAWN_AT_ONCE ? draw(element) : watcher.observe(element)));
  const redraw = () => charts.filter((element) => element.firstChild).forEach(draw);
  // Paper shows every chart at once, in light colours, and cannot unfold anything.
  let folded = [];
  addEventListener("beforeprint", () => {
    document.documentElement.classList.add("printing");
    folded = [...document.querySelectorAll("details:not([open])")];
    folded.forEach((each) => (each.open = true));
    charts.forEach(draw);
  });
  addEventListener("afterprint", () => {
    document.documentElement.classList.remove("printing");
    folded.forEach((each) => (each.open = false));
    redraw();
  });
  let width = innerWidth;
  addEventListener("resize", () => width !== innerWidth && ((width = innerWidth), redraw()));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
})();
