// Swaps a replay's image for the same SVG with controls. It runs as the image's load handler,
// which an untrusted notebook strips. A shadow root keeps the page's styles and ours apart.
// Comment lines and indentation are dropped when it is embedded, so end every statement.
(image, moves, seconds, glide) => {
  if (image.parentNode.shadowRoot) return;
  const root = image.parentNode.attachShadow({mode: 'open'});
  const button = (name, icon) =>
    `<button aria-label='${name}'><svg viewBox='0 0 16 16'><path d='${icon}'/></svg></button>`;
  root.innerHTML = atob(image.src.split(',')[1]) + `<style>
    :host>svg{display:block;max-width:100%;height:auto}
    g{animation-play-state:paused!important;animation-delay:var(--time)!important}
    div{display:flex;gap:4px;margin:0 12px 6px 34px}
    button{display:flex;padding:4px 8px;border:1px solid #8886;border-radius:4px;
      background:none;color:inherit;cursor:pointer}
    button svg{width:16px;height:16px;fill:currentColor}
    input{flex:1;min-width:0;accent-color:#5b8785}
    </style><div>
    ${button('Step back', 'M3 3h2v10H3zM13 3v10L6 8z')}
    ${button('Play', '')}
    ${button('Step forward', 'M11 3h2v10h-2zM3 3v10l7-5z')}
    <input type=range aria-label=Move max=${moves}></div>`;
  const [back, play, forward, slider] = root.querySelectorAll('button,input');

  // Times are in moves: the animation stays paused, and a negative delay picks the moment.
  const rest = (1 + glide) / 2;
  let time, playing, request;
  const show = (moment, isPlaying) => {
    cancelAnimationFrame(request);
    time = moment;
    playing = isPlaying;
    root.firstChild.style.setProperty('--time', -time * seconds + 's');
    slider.value = Math.floor(time);
    play.setAttribute('aria-label', playing ? 'Pause' : 'Play');
    play.querySelector('path').setAttribute('d', playing ? 'M4 3h3v10H4zM9 3h3v10H9z' : 'M4 2v12l10-6z');
  };
  const seek = move => show(Math.max(0, Math.min(move, moves)) + rest, false);
  const run = () => {
    const start = performance.now();
    show(time, true);
    request = requestAnimationFrame(() => {
      // A hidden tab gets no frames: carry on from where it was.
      time += Math.min(performance.now() - start, 250) / 1000 / seconds;
      time < moves + rest ? run() : seek(moves);
    });
  };

  back.onclick = () => seek(+slider.value - 1);
  forward.onclick = () => seek(+slider.value + 1);
  slider.oninput = () => seek(+slider.value);
  // JupyterLab would take the arrow keys for itself.
  slider.onkeydown = event => event.key.startsWith('Arrow') && event.stopPropagation();
  play.onclick = () => {
    if (playing) return seek(+slider.value);
    if (time >= moves) time = 0;
    run();
  };
  time = 0;
  run();
}
