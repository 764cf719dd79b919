// Spring 7.1 and Spring Data 4.1.

package org.springframework.beans.factory;
import java.util.Iterator;
import java.util.function.*;
import java.util.stream.Stream;

public interface ObjectFactory<T> { T getObject(); }
public interface ObjectProvider<T> extends ObjectFactory<T>, Iterable<T> {
    default T getObject() {}
    default T getObject(Object... all) {}
    default T getIfAvailable() {}
    default T getIfAvailable(Supplier<T> f) {}
    default T getIfUnique() {}
    default T getIfUnique(Supplier<T> f) {}
    default void ifAvailable(Consumer<T> f) {}
    default void ifUnique(Consumer<T> f) {}
    default Iterator<T> iterator() {}
    default Stream<T> stream() {}
    default Stream<T> stream(Predicate<Class<?>> f) {}
    default Stream<T> stream(Predicate<Class<?>> f, boolean b) {}
    default Stream<T> orderedStream() {}
    default Stream<T> orderedStream(Predicate<Class<?>> f) {}
    default Stream<T> orderedStream(Predicate<Class<?>> f, boolean b) {}
}

package org.springframework.core;
import java.util.function.Supplier;

public class NamedThreadLocal<T> extends ThreadLocal<T> {
    public static <S> ThreadLocal<S> withInitial(String s, Supplier<? extends S> f);
}
public class NamedInheritableThreadLocal<T> extends InheritableThreadLocal<T> {}

package org.springframework.util;
import java.io.Serializable;
import java.util.*;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;

public class ConcurrentLruCache<K, V> {
    public ConcurrentLruCache(int n, Function<K, V> f) {}
    public V get(K k);
}
public class ConcurrentReferenceHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}
public interface MultiValueMap<K, V> extends Map<K, List<V>> {
    static <K, V> MultiValueMap<K, V> fromMultiValue(Map<K, List<V>> m) {}
    static <K, V> MultiValueMap<K, V> fromSingleValue(Map<K, V> m) {}
    void add(K k, V v);
    V getFirst(K k);
    default Map<K, V> asSingleValueMap() {}
    Map<K, V> toSingleValueMap();
}
public class MultiValueMapAdapter<K, V> implements MultiValueMap<K, V>, Serializable {}
public class LinkedMultiValueMap<K, V> extends MultiValueMapAdapter<K, V> implements Serializable, Cloneable {
    public LinkedMultiValueMap() {}
    public LinkedMultiValueMap(int n) {}
    public LinkedMultiValueMap(Map<K, List<V>> m) {}
    public LinkedMultiValueMap<K, V> clone();
    public LinkedMultiValueMap<K, V> deepCopy();
}

package org.springframework.util.function;
import java.util.function.Supplier;

public class SingletonSupplier<T> implements Supplier<T> {
    public static <T> SingletonSupplier<T> of(T t);
    public static <T> SingletonSupplier<T> of(Supplier<T> f);
    public static <T> SingletonSupplier<T> ofNullable(T t);
    public static <T> SingletonSupplier<T> ofNullable(Supplier<T> f);
    public T get();
    public T obtain();
}

package org.springframework.data.domain;
import java.util.List;
import java.util.function.Function;

public interface Slice<T> extends org.springframework.data.util.Streamable<T> {
    List<T> getContent();
    <R> Slice<R> map(Function<? super T, ? extends R> f);
}
public class Sort implements org.springframework.data.util.Streamable<Sort.Order>, java.io.Serializable {
    public static class Order implements java.io.Serializable {}
}
public interface Page<T> extends Slice<T> { <R> Page<R> map(Function<? super T, ? extends R> f); }

package org.springframework.data.util;
import java.util.*;
import java.util.function.*;
import java.util.stream.Stream;

public interface Streamable<T> extends Iterable<T>, Supplier<Stream<T>> {
    default Streamable<T> filter(Predicate<? super T> f) {}
    default <R> Streamable<R> flatMap(Function<? super T, ? extends Stream<? extends R>> f) {}
    default Stream<T> get() {}
    default <R> Streamable<R> map(Function<? super T, ? extends R> f) {}
    default Stream<T> stream() {}
    default List<T> toList() {}
    default Set<T> toSet() {}
}
public class Lazy<T> implements Supplier<T> {
    public static <T> Lazy<T> of(Supplier<? extends T> f);
    public static <T> Lazy<T> of(T t);
    public <R> Lazy<R> flatMap(Function<? super T, Lazy<? extends R>> f);
    public T get();
    public T getNullable();
    public Optional<T> getOptional();
    public <R> Lazy<R> map(Function<? super T, ? extends R> f);
    public Lazy<T> or(Supplier<? extends T> f);
    public Lazy<T> or(T t);
    public T orElse(T t);
    public T orElseGet(Supplier<? extends T> f);
}
