// Shows what Python sends, and tells it what was clicked. It knows no game.

const MOST_BUTTONS = 24;
const ARROW_KEYS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({model, el}) {
  const root = add(el, 'div', {className: 'boardwright'});
  const stage = add(root, 'div', {className: 'bw-stage'});
  const drawing = add(stage, 'div');
  const squares = add(stage, 'div', {className: 'bw-squares'});
  const words = add(root, 'div', {className: 'bw-words'});
  const buttons = add(root, 'div', {className: 'bw-buttons'});
  words.setAttribute('role', 'status');
  // JupyterLab would take the keys for itself.
  root.dataset.lmSuppressShortcuts = 'true';

  // A click made while the opponent thinks was meant for a position that will be gone.
  const send = message => model.get('_play').busy || model.send(message);

  let laidOut, offered;
  function showBoard() {
    const {svg, width, area, columns, cells} = model.get('_board');
    drawing.innerHTML = svg;
    root.style.width = `${width}px`;
    ['left', 'top', 'width', 'height'].forEach((side, i) => squares.style[side] = `${100 * area[i]}%`);
    squares.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    // The squares stay from move to move, so that one keeps the keyboard's focus.
    if (laidOut !== String(cells)) {
      laidOut = String(cells);
      squares.replaceChildren();
      cells.forEach(([square, name], index) => {
        const cell = add(squares, 'button', {tabIndex: index ? -1 : 0, onclick: () => send({square})});
        cell.setAttribute('aria-label', name);
        cell.dataset.square = square;
      });
    }
    showPlay();
  }

  function showPlay() {
    const play = model.get('_play');
    const targets = new Set(play.targets.map(String));
    for (const cell of squares.children) {
      cell.setAttribute('aria-pressed', !!play.selected && cell.dataset.square === String(play.selected));
      cell.classList.toggle('bw-target', targets.has(cell.dataset.square));
    }
    root.setAttribute('aria-busy', play.busy);
    words.textContent = play.words;
    words.classList.toggle('bw-refused', play.refused);
    if (offered !== JSON.stringify(play.buttons)) {
      offered = JSON.stringify(play.buttons);
      showButtons(play.buttons);
    }
  }

  function showButtons(choices) {
    buttons.replaceChildren();
    if (choices.length > MOST_BUTTONS) {
      const list = add(buttons, 'select');
      list.setAttribute('aria-label', 'Move');
      for (const [label] of choices) add(list, 'option', {value: label, textContent: label});
      add(buttons, 'button', {textContent: 'Play', onclick: () => send({button: list.value})});
      return;
    }
    for (const [label, icon] of choices) {
      add(buttons, 'button', {innerHTML: icon, onclick: () => send({button: label})}).append(label);
    }
  }

  squares.onkeydown = event => {
    const step = ARROW_KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    const cells = [...squares.children];
    const index = cells.indexOf(event.target) + step[0] * model.get('_board').columns + step[1];
    cells[index]?.focus();
  };

  model.on('change:_board', showBoard);
  model.on('change:_play', showPlay);
  showBoard();
  return () => {
    model.off('change:_board', showBoard);
    model.off('change:_play', showPlay);
  };
}

export default {render};
