import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

/** Text with a copy button. A page on plain HTTP has no clipboard, so there the button selects the text. */
export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  };
  return (
    <span className="copyable">
      <code ref={code}>{text}</code>
      <button className="icon" aria-label={copied ? 'Copied' : `Copy ${label}`} onClick={() => void copy()}>
        {copied ? <Check /> : <Copy />}
      </button>
    </span>
  );
}
