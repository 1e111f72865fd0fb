import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { allowsWrites, type Failure } from '../api';

const NOTICE_MS = 10_000;

interface ActionProps {
  readonly label: string;
  readonly question: string;
  /** What it will do, and any fields that it needs. */
  readonly children: ComponentChildren;
  readonly isDestructive?: boolean;
  /** Why it can take long. */
  readonly waitsFor?: string;
  /** Gives what to say once it is done. */
  run(fields: FormData): Promise<string>;
}

let open: (action: ActionProps) => void;

/**
 * A button that asks first. The dialog keeps the action as it was at the click, so a poll that changes
 * or removes the button's row cannot change what is confirmed.
 */
export function Action(action: ActionProps): JSX.Element | null {
  if (!allowsWrites) return null;
  return (
    <button type="button" onClick={() => open(action)}>
      {action.label}
    </button>
  );
}

function explanationOf({ kind, message }: Failure): string {
  if (kind === 'silent') return `${message} It may have been done.`;
  return kind === 'denied' ? `${message} Nothing was changed.` : message;
}

interface Asked {
  readonly action: ActionProps;
  readonly isRunning?: true;
  readonly error?: string;
}

/** The page has one. It can be left while its action runs, and comes back if that fails. */
export function Dialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [asked, setAsked] = useState<Asked>();
  const [notice, setNotice] = useState('');
  const { action, isRunning, error } = asked ?? {};
  const current = useRef(action);
  current.current = action;
  open = (next) => setAsked({ action: { ...next } });
  useLayoutEffect(() => {
    if (asked && !isRunning && !dialog.current?.open) dialog.current?.showModal();
  }, [asked]);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(''), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!action || isRunning) return;
    setAsked({ action, isRunning: true });
    action.run(new FormData(event.currentTarget)).then(
      (done) => {
        setNotice(done);
        if (current.current === action) dialog.current?.close();
      },
      (failure: Failure) => setAsked({ action, error: explanationOf(failure) }),
    );
  }

  return (
    <>
      <dialog
        ref={dialog}
        aria-labelledby="question"
        onClose={() => dialog.current?.open || setAsked(undefined)}
      >
        {action && (
          <form key={action} class="stack" onSubmit={submit}>
            <h2 id="question">{action.question}</h2>
            <div>{action.children}</div>
            {isRunning && (
              <output class="notice">{action.waitsFor} It goes on if you close this.</output>
            )}
            {error && (
              <p class="notice fail" role="alert">
                {error}
              </p>
            )}
            <div class="actions">
              <button type="button" onClick={() => dialog.current?.close()}>
                {isRunning ? 'Close' : 'Cancel'}
              </button>
              <button type="submit" class={action.isDestructive ? 'destructive' : 'primary'}>
                {isRunning ? 'Working…' : action.label}
              </button>
            </div>
          </form>
        )}
      </dialog>
      <output class="toast">{notice}</output>
    </>
  );
}
