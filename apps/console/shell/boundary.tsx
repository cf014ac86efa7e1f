import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/states.js';

interface BoundaryState {
  failure?: { error: unknown };
}

/** Keeps a page that cannot be drawn from taking the navigation with it. */
export class Boundary extends Component<{ children: ReactNode }, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    return failure ? <Failure error={failure.error} onRetry={() => location.reload()} /> : this.props.children;
  }
}
