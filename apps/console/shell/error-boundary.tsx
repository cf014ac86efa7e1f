import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/states.js';

interface ErrorBoundaryState {
  failure?: { error: unknown };
}

/** Keeps the navigation working when a page fails to render. */
export class ErrorBoundary extends Component<{ children: ReactNode }, ErrorBoundaryState> {
  override state: ErrorBoundaryState = {};

  static getDerivedStateFromError(error: unknown): ErrorBoundaryState {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    return failure ? <Failure error={failure.error} onRetry={() => location.reload()} /> : this.props.children;
  }
}
