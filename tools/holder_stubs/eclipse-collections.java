// Eclipse Collections 13.0.

package org.eclipse.collections.api.block.function;

public interface Function<T, R> extends java.util.function.Function<T, R>, java.io.Serializable { R valueOf(T t); default R apply(T t) {} }
public interface Function0<R> extends java.util.function.Supplier<R>, java.io.Serializable { R value(); default R get() {} }

package org.eclipse.collections.api.block.predicate;

public interface Predicate<T> extends java.util.function.Predicate<T>, java.io.Serializable { boolean accept(T t); default boolean test(T t) {} }
public interface Predicate2<A, B> extends java.util.function.BiPredicate<A, B>, java.io.Serializable { boolean accept(A a, B b); default boolean test(A a, B b) {} }

package org.eclipse.collections.api.block.procedure;
import java.util.function.*;

public interface Procedure<T> extends Consumer<T>, java.io.Serializable { void value(T t); default void accept(T t) {} }
public interface Procedure2<A, B> extends BiConsumer<A, B>, java.io.Serializable { void value(A a, B b); default void accept(A a, B b) {} }

package org.eclipse.collections.api;
import java.util.*;
import java.util.function.Consumer;
import org.eclipse.collections.api.block.function.Function;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.block.procedure.Procedure;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

public interface InternalIterable<T> extends Iterable<T> {
    void forEach(Procedure<? super T> f);
    default void forEach(Consumer<? super T> f) {}
}
public interface RichIterable<T> extends InternalIterable<T> {
    boolean allSatisfy(Predicate<? super T> f);
    boolean anySatisfy(Predicate<? super T> f);
    boolean noneSatisfy(Predicate<? super T> f);
    int count(Predicate<? super T> f);
    T detect(Predicate<? super T> f);
    Optional<T> detectOptional(Predicate<? super T> f);
    void each(Procedure<? super T> f);
    default T getAny() {}
    T getFirst();
    T getLast();
    default T getOnly() {}
    MutableList<T> toList();
    MutableSet<T> toSet();
}

package org.eclipse.collections.api.tuple;

public interface Pair<A, B> extends java.io.Serializable, Comparable<Pair<A, B>> { A getOne(); B getTwo(); }

package org.eclipse.collections.api.ordered;
import org.eclipse.collections.api.block.procedure.Procedure;

public interface OrderedIterable<T> extends org.eclipse.collections.api.RichIterable<T> { void forEach(int from, int to, Procedure<? super T> f); }
public interface ReversibleIterable<T> extends OrderedIterable<T> {}

package org.eclipse.collections.api.collection;
import java.util.Collection;
import java.util.stream.Stream;
import org.eclipse.collections.api.RichIterable;

public interface MutableCollection<T> extends Collection<T>, RichIterable<T> {}
public interface ImmutableCollection<T> extends RichIterable<T> { default Stream<T> stream() {} }

package org.eclipse.collections.api.list;
import java.util.*;
import org.eclipse.collections.api.block.function.Function;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.collection.*;

public interface ListIterable<T> extends org.eclipse.collections.api.ordered.ReversibleIterable<T> { T get(int i); }
public interface MutableList<T> extends MutableCollection<T>, List<T>, Cloneable, ListIterable<T> {
    default <R> MutableList<R> collect(Function<? super T, ? extends R> f) {}
    <R, C extends Collection<R>> C collect(Function<? super T, ? extends R> f, C c);
    default MutableList<T> reject(Predicate<? super T> f) {}
    <C extends Collection<T>> C reject(Predicate<? super T> f, C c);
    default MutableList<T> select(Predicate<? super T> f) {}
    <C extends Collection<T>> C select(Predicate<? super T> f, C c);
    MutableList<T> subList(int from, int to);
    default ImmutableList<T> toImmutable() {}
}
public interface ImmutableList<T> extends ImmutableCollection<T>, ListIterable<T> {
    List<T> castToList();
    <R> ImmutableList<R> collect(Function<? super T, ? extends R> f);
    <R, C extends Collection<R>> C collect(Function<? super T, ? extends R> f, C c);
    ImmutableList<T> reject(Predicate<? super T> f);
    <C extends Collection<T>> C reject(Predicate<? super T> f, C c);
    ImmutableList<T> select(Predicate<? super T> f);
    <C extends Collection<T>> C select(Predicate<? super T> f, C c);
}

package org.eclipse.collections.api.set;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.collection.MutableCollection;

public interface SetIterable<T> extends RichIterable<T> {}
public interface UnsortedSetIterable<T> extends SetIterable<T> {}
public interface MutableSetIterable<T> extends SetIterable<T>, MutableCollection<T>, java.util.Set<T> {}
public interface MutableSet<T> extends UnsortedSetIterable<T>, MutableSetIterable<T>, Cloneable {}

package org.eclipse.collections.api.bag;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.collection.MutableCollection;

public interface Bag<T> extends RichIterable<T> {}
public interface UnsortedBag<T> extends Bag<T> {}
public interface MutableBagIterable<T> extends Bag<T>, MutableCollection<T> {}
public interface MutableBag<T> extends UnsortedBag<T>, MutableBagIterable<T> {}

package org.eclipse.collections.api.map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.block.predicate.Predicate2;
import org.eclipse.collections.api.block.procedure.*;
import org.eclipse.collections.api.tuple.Pair;

public interface MapIterable<K, V> extends RichIterable<V> {
    Pair<K, V> detect(Predicate2<? super K, ? super V> f);
    Optional<Pair<K, V>> detectOptional(Predicate2<? super K, ? super V> f);
    default void forEach(BiConsumer<? super K, ? super V> f) {}
    void forEachKey(Procedure<? super K> f);
    void forEachKeyValue(Procedure2<? super K, ? super V> f);
    void forEachValue(Procedure<? super V> f);
    V get(Object k);
    RichIterable<K> keysView();
    RichIterable<V> valuesView();
}
public interface UnsortedMapIterable<K, V> extends MapIterable<K, V> {}
public interface MutableMapIterable<K, V> extends MapIterable<K, V>, java.util.Map<K, V> { V removeKey(K k); }
public interface MutableMap<K, V> extends MutableMapIterable<K, V>, UnsortedMapIterable<K, V>, Cloneable {}

package org.eclipse.collections.api.map.primitive;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.block.function.Function0;
import org.eclipse.collections.api.block.procedure.Procedure;

public interface PrimitiveObjectMap<V> extends RichIterable<V> {
    void forEachValue(Procedure<? super V> f);
    java.util.Collection<V> values();
}
public interface MutablePrimitiveObjectMap<V> extends PrimitiveObjectMap<V> {}
public interface ImmutablePrimitiveObjectMap<V> extends PrimitiveObjectMap<V> {}
public interface IntObjectMap<V> extends PrimitiveObjectMap<V> { V get(int k); V getIfAbsent(int k, Function0<? extends V> f); }
public interface ImmutableIntObjectMap<V> extends IntObjectMap<V>, ImmutablePrimitiveObjectMap<V> {}
public interface MutableIntObjectMap<V> extends IntObjectMap<V>, MutablePrimitiveObjectMap<V> {
    V getIfAbsentPut(int k, V v);
    V getIfAbsentPut(int k, Function0<? extends V> f);
    V put(int k, V v);
    V remove(int k);
    V removeKey(int k);
}
public interface LongObjectMap<V> extends PrimitiveObjectMap<V> { V get(long k); V getIfAbsent(long k, Function0<? extends V> f); }
public interface ImmutableLongObjectMap<V> extends LongObjectMap<V>, ImmutablePrimitiveObjectMap<V> {}
public interface MutableLongObjectMap<V> extends LongObjectMap<V>, MutablePrimitiveObjectMap<V> {
    V getIfAbsentPut(long k, V v);
    V getIfAbsentPut(long k, Function0<? extends V> f);
    V put(long k, V v);
    V remove(long k);
    V removeKey(long k);
}

package org.eclipse.collections.impl;

public abstract class AbstractRichIterable<T> implements org.eclipse.collections.api.RichIterable<T> { void forEach(int from, int to, Procedure<? super T> f); }

package org.eclipse.collections.impl.parallel;

public interface BatchIterable<T> {}

package org.eclipse.collections.impl.collection.mutable;
import org.eclipse.collections.api.collection.MutableCollection;
import org.eclipse.collections.impl.AbstractRichIterable;

public abstract class AbstractMutableCollection<T> extends AbstractRichIterable<T> implements MutableCollection<T> {}

package org.eclipse.collections.impl.list.mutable;
import java.util.*;
import org.eclipse.collections.api.block.function.Function;
import org.eclipse.collections.api.block.predicate.Predicate;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.collection.mutable.AbstractMutableCollection;
import org.eclipse.collections.impl.parallel.BatchIterable;

public abstract class AbstractMutableList<T> extends AbstractMutableCollection<T> implements MutableList<T> {}
public class FastList<T> extends AbstractMutableList<T> implements java.io.Externalizable, RandomAccess, BatchIterable<T> {
    public <R> FastList<R> collect(Function<? super T, ? extends R> f);
    public FastList<T> reject(Predicate<? super T> f);
    public FastList<T> select(Predicate<? super T> f);
    public <E> E[] toArray(int from, int to);
    public <E> E[] toArray(E[] all, int from, int to, int at);
    public FastList<T> toList();
}

package org.eclipse.collections.impl.map;
import org.eclipse.collections.api.map.MapIterable;
import org.eclipse.collections.impl.AbstractRichIterable;

public abstract class AbstractMapIterable<K, V> extends AbstractRichIterable<V> implements MapIterable<K, V> {}

package org.eclipse.collections.impl.map.mutable;
import org.eclipse.collections.api.map.*;
import org.eclipse.collections.impl.map.AbstractMapIterable;
import org.eclipse.collections.impl.parallel.BatchIterable;

public abstract class AbstractMutableMapIterable<K, V> extends AbstractMapIterable<K, V> implements MutableMapIterable<K, V> {}
public abstract class AbstractMutableMap<K, V> extends AbstractMutableMapIterable<K, V> implements MutableMap<K, V> {}
public class UnifiedMap<K, V> extends AbstractMutableMap<K, V> implements java.io.Externalizable, BatchIterable<V> {}

package org.eclipse.collections.impl.map.mutable.primitive;
import org.eclipse.collections.api.map.primitive.*;

public class IntObjectHashMap<V> implements MutableIntObjectMap<V>, java.io.Externalizable {}
public class LongObjectHashMap<V> implements MutableLongObjectMap<V>, java.io.Externalizable {}
