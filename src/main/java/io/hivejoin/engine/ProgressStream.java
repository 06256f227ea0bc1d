package io.hivejoin.engine;

import java.util.function.DoubleConsumer;
import org.apache.hive.jdbc.logs.InPlaceUpdateStream;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.jspecify.annotations.Nullable;

/** Passes on the share of a statement that is done, and so gets to cancel it. */
final class ProgressStream implements InPlaceUpdateStream {
  private final EventNotifier notifier = new EventNotifier();
  private final DoubleConsumer listener;

  ProgressStream(DoubleConsumer listener) {
    this.listener = listener;
  }

  @Override
  public void update(@Nullable TProgressUpdateResp response) {
    // The driver calls this each time that it has asked whether the statement is done.
    CancellableThread.check();
    listener.accept(response == null ? 0 : response.getProgressedPercentage());
  }

  @Override
  public EventNotifier getEventNotifier() {
    return notifier;
  }
}
