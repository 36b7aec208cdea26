import { useEffect, useMemo, useState } from "preact/hooks";

export interface Answer<T> {
  /** While `pending`, this is the answer to the question before. */
  value?: T;
  error?: string;
  pending: boolean;
}

/** Asks again whenever an input changes, once they have stayed the same for `delay`. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[], delay = 0): Answer<T> {
  const question = useMemo(() => ({}), inputs);
  const [answer, setAnswer] = useState<{ question?: object; value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const given = await ask().then(
        (value) => ({ value }),
        ({ message }: Error) => ({ error: message }),
      );
      if (wanted) setAnswer({ question, ...given });
    }, answer.question && delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  const pending = answer.question !== question;
  return { value: answer.value, error: pending ? undefined : answer.error, pending };
}
