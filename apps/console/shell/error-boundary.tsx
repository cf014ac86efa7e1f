import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/states.js';

interface ErrorBoundaryState {
  failure?: { error: unknown };
}

/** Keeps a page that cannot be drawn from taking the navigation with it. */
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
