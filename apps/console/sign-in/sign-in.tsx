import { type ReactNode, useState } from 'react';
import { setToken } from '../session/token.js';
import { Brand } from '../ui/brand.js';
import { Field } from '../ui/field.js';
import { Notice } from '../ui/states.js';

export function SignIn({ refusal }: { refusal?: string }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <main className="door">
      <title>Sign in · hostledger</title>
      <form
        className="card form"
        onSubmit={(event) => {
          event.preventDefault();
          setToken(typed.trim() || undefined);
        }}
      >
        <Brand />
        <h1>Sign in</h1>
        {refusal && <Notice tone="danger">{refusal}</Notice>}
        {/* The input has no name, so not even a native submit could put the token into a URL. */}
        <Field
          label="Token"
          type="password"
          required
          autoFocus
          value={typed}
          onValue={setTyped}
          hint="The token of your client config. It is kept until you sign out or close the tab."
        />
        <button className="button primary">Sign in</button>
      </form>
    </main>
  );
}
