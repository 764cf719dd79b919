// Reactor 3.8: sinks, signals, tuples, and what else the operators name.

package reactor.core.publisher;
import java.time.Duration;
import java.util.Queue;
import java.util.function.*;
import org.reactivestreams.*;
import reactor.core.*;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.*;

public enum BufferOverflowStrategy {}
public enum SignalType {}
public interface Timed<T> extends Supplier<T> { T get(); Duration elapsed(); }
public interface Signal<T> extends Supplier<T>, Consumer<Subscriber<? super T>> {
    static <T> Signal<T> next(T t) {}
    static <T> Signal<T> next(T t, Context c) {}
    T get();
    default void accept(Subscriber<? super T> s) {}
    ContextView getContextView();
    Throwable getThrowable();
    SignalType getType();
}
public interface SynchronousSink<T> { void next(T t); ContextView contextView(); }
public interface MonoSink<T> {
    void success();
    void success(T t);
    default ContextView contextView() {}
    MonoSink<T> onCancel(Disposable d);
    MonoSink<T> onDispose(Disposable d);
    MonoSink<T> onRequest(LongConsumer f);
}
public interface FluxSink<T> {
    enum OverflowStrategy {}
    FluxSink<T> next(T t);
    default ContextView contextView() {}
    FluxSink<T> onCancel(Disposable d);
    FluxSink<T> onDispose(Disposable d);
    FluxSink<T> onRequest(LongConsumer f);
}
public abstract class BaseSubscriber<T> implements CoreSubscriber<T>, Subscription, Disposable {
    public void cancel();
    public void dispose();
    public void request(long n);
    protected void hookOnCancel();
    protected void hookOnComplete();
    protected void hookOnError(Throwable e);
    protected void hookOnNext(T t);
    protected void hookOnSubscribe(Subscription s);
    protected void hookFinally(SignalType s);
    protected Subscription upstream();
}
public class Sinks {
    public static <T> Empty<T> empty();
    public static <T> One<T> one();
    public static ManySpec many();
    public static RootSpec unsafe();
    public enum EmitResult {}
    public interface RootSpec { <T> Empty<T> empty(); <T> One<T> one(); ManySpec many(); }
    public interface ManySpec { UnicastSpec unicast(); MulticastSpec multicast(); MulticastReplaySpec replay(); }
    public interface UnicastSpec {
        <T> Many<T> onBackpressureBuffer();
        <T> Many<T> onBackpressureBuffer(Queue<T> q);
        <T> Many<T> onBackpressureBuffer(Queue<T> q, Disposable d);
        <T> Many<T> onBackpressureError();
    }
    public interface MulticastSpec {
        <T> Many<T> onBackpressureBuffer();
        <T> Many<T> onBackpressureBuffer(int n);
        <T> Many<T> onBackpressureBuffer(int n, boolean b);
        <T> Many<T> directAllOrNothing();
        <T> Many<T> directBestEffort();
    }
    public interface MulticastReplaySpec {
        <T> Many<T> all();
        <T> Many<T> all(int n);
        <T> Many<T> latest();
        <T> Many<T> latestOrDefault(T t);
        <T> Many<T> limit(int n);
        <T> Many<T> limit(Duration d);
        <T> Many<T> limit(Duration d, Scheduler s);
        <T> Many<T> limit(int n, Duration d);
        <T> Many<T> limit(int n, Duration d, Scheduler s);
    }
    public interface Many<T> extends Scannable { Flux<T> asFlux(); EmitResult tryEmitNext(T t); }
    public interface Empty<T> extends Scannable { Mono<T> asMono(); EmitResult tryEmitEmpty(); }
    public interface One<T> extends Empty<T> { EmitResult tryEmitValue(T t); }
}

package reactor.core;
import org.reactivestreams.*;
import reactor.util.context.Context;

public interface CorePublisher<T> extends Publisher<T> { void subscribe(CoreSubscriber<? super T> s); }
public interface CoreSubscriber<T> extends Subscriber<T> { default Context currentContext() {} void onSubscribe(Subscription s); }
public interface Disposable { void dispose(); default boolean isDisposed() {} }
public interface Scannable { class Attr<T> {} Object scanUnsafe(Attr a); }

package reactor.core.observability;

public interface SignalListener<T> {}
public interface SignalListenerFactory<T, S> {}

package reactor.core.scheduler;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;

public interface Scheduler extends Disposable {
    interface Worker extends Disposable { Disposable schedule(Runnable f); default Disposable schedule(Runnable f, long n, TimeUnit u) {} }
    Worker createWorker();
    default void dispose() {}
    Disposable schedule(Runnable f);
    default Disposable schedule(Runnable f, long n, TimeUnit u) {}
}

package reactor.util;

public interface Logger {}

package reactor.util.context;
import java.util.Optional;

public interface ContextView {
    <T> T get(Object key);
    default <T> T get(Class<T> key) {}
    default <T> T getOrDefault(Object key, T t) {}
    default <T> Optional<T> getOrEmpty(Object key) {}
    boolean hasKey(Object key);
}
public interface Context extends ContextView { Context put(Object key, Object value); Context delete(Object key); }

package reactor.util.retry;
import java.time.Duration;
import java.util.function.*;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

public abstract class Retry {
    public interface RetrySignal { Throwable failure(); long totalRetries(); long totalRetriesInARow(); }
    public static RetryBackoffSpec backoff(long n, Duration d);
    public static RetryBackoffSpec fixedDelay(long n, Duration d);
    public static Retry from(Function<Flux<RetrySignal>, ? extends Publisher<?>> f);
    public static RetrySpec indefinitely();
    public static RetrySpec max(long n);
    public static RetrySpec maxInARow(long n);
}
public class RetrySpec extends Retry {
    public RetrySpec doAfterRetry(Consumer<RetrySignal> f);
    public RetrySpec doBeforeRetry(Consumer<RetrySignal> f);
    public RetrySpec filter(Predicate<? super Throwable> f);
    public RetrySpec onRetryExhaustedThrow(BiFunction<RetrySpec, RetrySignal, Throwable> f);
}
public class RetryBackoffSpec extends Retry {
    public RetryBackoffSpec doAfterRetry(Consumer<RetrySignal> f);
    public RetryBackoffSpec doBeforeRetry(Consumer<RetrySignal> f);
    public RetryBackoffSpec filter(Predicate<? super Throwable> f);
    public RetryBackoffSpec jitter(double x);
    public RetryBackoffSpec maxBackoff(Duration d);
    public RetryBackoffSpec multiplier(double x);
    public RetryBackoffSpec onRetryExhaustedThrow(BiFunction<RetryBackoffSpec, RetrySignal, Throwable> f);
}

package reactor.util.function;
import java.util.function.Function;

public class Tuple2<A, B> implements Iterable<Object>, java.io.Serializable {
    public A getT1();
    public B getT2();
    public <R> Tuple2<R, B> mapT1(Function<A, R> f);
    public <R> Tuple2<A, R> mapT2(Function<B, R> f);
}
public class Tuple3<A, B, C> extends Tuple2<A, B> {
    public C getT3();
    public <R> Tuple3<R, B, C> mapT1(Function<A, R> f);
    public <R> Tuple3<A, R, C> mapT2(Function<B, R> f);
    public <R> Tuple3<A, B, R> mapT3(Function<C, R> f);
}
public class Tuple4<A, B, C, D> extends Tuple3<A, B, C> {
    public D getT4();
    public <R> Tuple4<R, B, C, D> mapT1(Function<A, R> f);
    public <R> Tuple4<A, R, C, D> mapT2(Function<B, R> f);
    public <R> Tuple4<A, B, R, D> mapT3(Function<C, R> f);
}
public class Tuple5<A, B, C, D, E> extends Tuple4<A, B, C, D> {
    public E getT5();
    public <R> Tuple5<R, B, C, D, E> mapT1(Function<A, R> f);
    public <R> Tuple5<A, R, C, D, E> mapT2(Function<B, R> f);
    public <R> Tuple5<A, B, R, D, E> mapT3(Function<C, R> f);
}
public class Tuple6<A, B, C, D, E, F> extends Tuple5<A, B, C, D, E> {
    public F getT6();
    public <R> Tuple6<R, B, C, D, E, F> mapT1(Function<A, R> f);
    public <R> Tuple6<A, R, C, D, E, F> mapT2(Function<B, R> f);
    public <R> Tuple6<A, B, R, D, E, F> mapT3(Function<C, R> f);
}
public class Tuple7<A, B, C, D, E, F, G> extends Tuple6<A, B, C, D, E, F> {
    public G getT7();
    public <R> Tuple7<R, B, C, D, E, F, G> mapT1(Function<A, R> f);
    public <R> Tuple7<A, R, C, D, E, F, G> mapT2(Function<B, R> f);
    public <R> Tuple7<A, B, R, D, E, F, G> mapT3(Function<C, R> f);
}
public class Tuple8<A, B, C, D, E, F, G, H> extends Tuple7<A, B, C, D, E, F, G> {
    public H getT8();
    public <R> Tuple8<R, B, C, D, E, F, G, H> mapT1(Function<A, R> f);
    public <R> Tuple8<A, R, C, D, E, F, G, H> mapT2(Function<B, R> f);
    public <R> Tuple8<A, B, R, D, E, F, G, H> mapT3(Function<C, R> f);
}
public abstract class Tuples implements Function {
    public Tuple2 apply(Object all);
    public static <A, B> Tuple2<A, B> of(A a, B b);
    public static <A, B, C> Tuple3<A, B, C> of(A a, B b, C c);
    public static <A, B, C, D> Tuple4<A, B, C, D> of(A a, B b, C c, D d);
    public static <A, B, C, D, E> Tuple5<A, B, C, D, E> of(A a, B b, C c, D d, E e);
    public static <A, B, C, D, E, F> Tuple6<A, B, C, D, E, F> of(A a, B b, C c, D d, E e, F f);
    public static <A, B, C, D, E, F, G> Tuple7<A, B, C, D, E, F, G> of(A a, B b, C c, D d, E e, F f, G g);
    public static <A, B, C, D, E, F, G, H> Tuple8<A, B, C, D, E, F, G, H> of(A a, B b, C c, D d, E e, F f, G g, H h);
}
