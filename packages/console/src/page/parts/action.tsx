import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { allowsWrites, type Failure } from '../api';

const NOTICE_MS = 6000;

interface ActionProps {
  readonly label: string;
  readonly question: string;
  /** What it will do, and any fields that it needs. */
  readonly children: ComponentChildren;
  readonly isDestructive?: boolean;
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

/** The page has one. */
export function Dialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [action, setAction] = useState<ActionProps>();
  const [{ isRunning, error }, setProgress] = useState<{ isRunning?: true; error?: string }>({});
  const [notice, setNotice] = useState('');
  open = (next) => {
    setProgress({});
    setAction({ ...next });
  };
  useLayoutEffect(() => void (action && dialog.current?.showModal()), [action]);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(''), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isRunning) return;
    setProgress({ isRunning: true });
    action?.run(new FormData(event.currentTarget)).then(
      (done) => {
        setNotice(done);
        dialog.current?.close();
      },
      ({ status, message }: Failure) => {
        setProgress({ error: status === 0 ? `${message} It may have been done.` : message });
        if (!dialog.current?.open) dialog.current?.showModal();
      },
    );
  }

  return (
    <>
      <dialog
        ref={dialog}
        aria-labelledby="question"
        onCancel={(event) => isRunning && event.preventDefault()}
      >
        {action && (
          <form key={action} class="stack" onSubmit={submit}>
            <h2 id="question">{action.question}</h2>
            <div>{action.children}</div>
            {error && (
              <p class="notice fail" role="alert">
                {error}
              </p>
            )}
            <div class="actions">
              <button type="button" disabled={isRunning} onClick={() => dialog.current?.close()}>
                Cancel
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
