// The three things to play with. Each draws over a figure, and fills the page's own <output>s,
// so no words live here.

const sigmoid = (s) => 1 / (1 + Math.exp(-s));
const sum = (items, term) => items.reduce((total, item) => total + term(item), 0);
const fixed = (value, decimals) => value.toFixed(decimals).replace("-", "−");

/** A layer over a toy's figure, in the coordinates of its axes. */
function stageOf(toy) {
  const svg = toy.querySelector("svg");
  const [left, across, bottom, up] = svg.dataset.scale.split(" ").map(Number);
  const place = ([x, y]) => [left + across * x, bottom + up * y];
  const add = (parent, tag, attributes) => {
    const element = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const layer = add(svg, "g", { "clip-path": `url(#${svg.querySelector("clipPath").id})` });
  return {
    svg,
    clear: () => layer.replaceChildren(),
    line: (points, style) => add(layer, "polyline", { points: points.map(place), class: style }),
    dot(point, style, r = 2) {
      const [cx, cy] = place(point);
      add(layer, "circle", { cx, cy, r, class: style });
    },
    xAt({ clientX, clientY }) {
      const point = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
      return (point.x - left) / across;
    },
    report(values, state) {
      for (const output of toy.querySelectorAll("output")) output.value = values[output.name];
      for (const words of toy.querySelectorAll("[data-when]")) {
        words.hidden = words.dataset.when !== state;
      }
    },
  };
}

/** Gradient descent on the five patients, at the slider's rate. */
function rate(stage, slider) {
  const patients = [[-2, -1], [-1, -1], [0, 1], [1, -1], [2, 1]];
  const mean = (term) => sum(patients, term) / patients.length;
  const margin = (w, [x, y]) => y * (w[0] + w[1] * x);
  const gradient = (w) =>
    [0, 1].map((j) => mean(([x, y]) => -sigmoid(-margin(w, [x, y])) * y * [1, x][j]));
  const settled = (w) => Math.hypot(...gradient(w)) < 0.001;

  return () => {
    const eta = slider.valueAsNumber;
    let w = [0, 0];
    const path = [w];
    while (!settled(w) && path.length <= 500) {
      w = gradient(w).map((slope, j) => w[j] - eta * slope);
      path.push(w);
    }
    const colour = settled(w) ? "blue" : "orange";
    stage.clear();
    stage.line(path, colour);
    for (const point of path) stage.dot(point, colour);
    const error = mean((patient) => Math.log1p(Math.exp(-margin(w, patient))));
    stage.report(
      { eta: fixed(eta, 1), steps: path.length - 1, error: fixed(error, 4) },
      settled(w) ? "settled" : "unsettled",
    );
  };
}

/** One Newton step for an intercept and a slope, under any prediction and its curvature. */
function improve(w, points, predict, curvature, penalty) {
  const h = (x) => predict(w[0] + w[1] * x);
  const [g0, g1] = [0, 1].map((k) => sum(points, ([x, y]) => (h(x) - y) * x ** k));
  const [a, b, c] = [0, 1, 2].map((k) => sum(points, ([x]) => curvature(h(x)) * x ** k));
  const [slope, bend] = [g1 + penalty * w[1], c + penalty];
  const determinant = a * bend - b * b;
  return [w[0] - (bend * g0 - b * slope) / determinant, w[1] - (a * slope - b * g0) / determinant];
}

/** A line and a sigmoid, fitted to six points and one that can be dragged. */
function outlier(stage, slider) {
  const xs = Array.from({ length: 196 }, (_, i) => -27 + i / 5);

  function show() {
    const extra = [slider.valueAsNumber, 0];
    const points = [[1, 0], [2, 0], [3, 0], [4, 1], [5, 1], [6, 1], extra];
    // The squared error is a parabola, so one Newton step is exact.
    const line = improve([0, 0], points, (s) => s, () => 1, 0);
    let w = [0, 0];
    for (let step = 0; step < 30; step++) w = improve(w, points, sigmoid, (h) => h * (1 - h), 0.1);
    stage.clear();
    stage.line(xs.map((x) => [x, line[0] + line[1] * x]), "orange");
    stage.line(xs.map((x) => [x, sigmoid(w[0] + w[1] * x)]), "blue");
    const crossings = { line: (0.5 - line[0]) / line[1], logistic: -w[0] / w[1] };
    stage.dot([crossings.line, 0.5], "orange", 3);
    stage.dot([crossings.logistic, 0.5], "blue", 3);
    stage.dot(extra, "handle", 3.5);
    stage.report({
      x: fixed(extra[0], 1),
      line: fixed(crossings.line, 2),
      logistic: fixed(crossings.logistic, 2),
    });
  }

  stage.svg.onpointerdown = (event) => {
    if (event.target.matches(".handle")) stage.svg.setPointerCapture(event.pointerId);
  };
  stage.svg.onpointermove = (event) => {
    if (!stage.svg.hasPointerCapture(event.pointerId)) return;
    slider.value = stage.xAt(event);
    show();
  };
  return show;
}

/** Newton's method for the intercept of nine positives in ten, one press at a time. */
function newton(stage, slider, toy) {
  const derivative = (w) => sigmoid(w) - 0.9;
  const step = toy.querySelector("[name=step]");
  let w, steps;

  function show() {
    const lost = w < -4 || w > 8;
    step.disabled = lost;
    stage.line([[w, 0], [w, derivative(w)]], "grey");
    stage.dot([w, derivative(w)], "orange", 3);
    const distance = Math.abs(w - Math.log(9));
    stage.report(
      {
        from: fixed(slider.valueAsNumber, 1),
        steps,
        w: fixed(w, 10),
        distance: fixed(distance, 10),
      },
      lost ? "lost" : "",
    );
  }

  function reset() {
    [w, steps] = [slider.valueAsNumber, 0];
    stage.clear();
    show();
  }

  step.onclick = () => {
    const next = w - derivative(w) / (sigmoid(w) * sigmoid(-w));
    stage.line([[w, derivative(w)], [next, 0]], "orange");
    [w, steps] = [next, steps + 1];
    show();
  };
  toy.querySelector("[name=reset]").onclick = reset;
  return reset;
}

for (const toy of document.querySelectorAll("[data-toy]")) {
  const slider = toy.querySelector("input");
  slider.oninput = { rate, outlier, newton }[toy.dataset.toy](stageOf(toy), slider, toy);
  slider.oninput();
}
