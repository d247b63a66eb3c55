// Problems, and following `--watch`. See LivePreview for the two scripts beside the page.

const POLL_MS = 80;
const IDLE_POLL_MS = 1000;
const PATIENCE_MS = 30000; // after which a page that nothing watches waits to be looked at again
const SILENCE_MS = 4000; // the status is written each second

let latestStatus = null;
let pollUntil = Date.now() + PATIENCE_MS;
const beat = { written: null, heard: -Infinity };

const isBeating = () => Date.now() - beat.heard < SILENCE_MS;

/** `written` is by the program's clock, which may not be this one; a change is then the sign. */
function receiveStatus(status, written) {
  if (written !== beat.written && (beat.written || Math.abs(Date.now() - written) < SILENCE_MS)) {
    beat.heard = Date.now();
  }
  beat.written = written;
  if (isBeating()) {
    showStatus(status);
  }
}

function showStatus(status) {
  // Rebuilding the list on every poll would undo the reader's selection and scrolling.
  if (JSON.stringify(status.problems) !== JSON.stringify(latestStatus?.problems)) {
    $('problems').hidden = status.problems.length === 0;
    $('problems').replaceChildren();
    for (const { error, text } of status.problems) {
      const item = $('problems').appendChild(document.createElement('pre'));
      item.className = error ? 'error' : 'warning';
      item.textContent = text;
    }
  }
  latestStatus = status;
}

/** Runs a script that lies beside the page. Resolves to whether it was there. */
function runScript(suffix) {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    script.onload = script.onerror = ({ type }) => {
      script.remove();
      resolve(type === 'load');
    };
    script.src = `${location.href.split(/[?#]/)[0]}${suffix}?${Date.now()}`;
    document.head.append(script);
  });
}

function showState(watching) {
  let state = player.preview.draft ? 'draft' : 'watching';
  if (latestStatus.working) {
    state = 'working';
  } else if (latestStatus.problems.some(({ error }) => error)) {
    state = 'error';
  }
  if (!watching) {
    state = latestStatus.live ? 'stopped' : '';
  }
  if ($('state').className !== state) {
    $('state').className = $('state').textContent = state;
  }
}

async function poll() {
  const watching = (await runScript('.status.js')) && isBeating();
  if (watching && latestStatus.version && latestStatus.version !== player.preview.version) {
    await runScript('.frames.js');
  }
  showState(watching);
  pollUntil = watching ? Date.now() + PATIENCE_MS : pollUntil;
  if (Date.now() < pollUntil) {
    setTimeout(poll, watching ? POLL_MS : IDLE_POLL_MS);
  } else {
    window.onfocus = document.onpointermove = () => {
      window.onfocus = document.onpointermove = null;
      pollUntil = Date.now() + PATIENCE_MS;
      poll();
    };
  }
}

function startWith(status) {
  showStatus(status);
  if (status.live || location.protocol === 'file:') {
    poll();
  }
}
