// Dagger 2.60, CDI 5.0 and Micronaut 4.7.

package dagger;

public interface Lazy<T> { T get(); }

package jakarta.enterprise.inject;
import jakarta.enterprise.util.TypeLiteral;
import java.lang.annotation.Annotation;
import java.util.stream.Stream;

public interface Instance<T> extends Iterable<T>, jakarta.inject.Provider<T> {
    Instance<T> select(Annotation... all);
    <U extends T> Instance<U> select(Class<U> c, Annotation... all);
    <U extends T> Instance<U> select(TypeLiteral<U> c, Annotation... all);
    default Stream<T> stream() {}
}

package jakarta.enterprise.util;

public abstract class TypeLiteral<T> implements java.io.Serializable {}

package io.micronaut.context;
import java.util.*;
import java.util.function.Consumer;
import java.util.stream.Stream;

public interface Qualifier<T> {}
public interface BeanProvider<T> extends Iterable<T> {
    T get();
    default T get(Qualifier<T> q) {}
    default Optional<T> find(Qualifier<T> q) {}
    default void ifPresent(Consumer<T> f) {}
    default void ifResolvable(Consumer<T> f) {}
    default Iterator<T> iterator() {}
    default T orElse(T t) {}
    default Stream<T> stream() {}
}
