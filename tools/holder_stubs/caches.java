// Ehcache 3.12 and cache2k 2.6.

package org.ehcache;
import java.util.*;

public interface Cache<K, V> extends Iterable<Cache.Entry<K, V>> {
    interface Entry<K, V> { K getKey(); V getValue(); }
    V get(K k);
    Map<K, V> getAll(Set<? extends K> all);
    V putIfAbsent(K k, V v);
    V replace(K k, V v);
    boolean replace(K k, V old, V v);
}

package org.cache2k;
import java.util.*;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;

public interface DataAware<K, V> {}
public interface KeyValueSource<K, V> extends DataAware<K, V> { V get(K k); }
public interface CacheEntry<K, V> extends DataAware<K, V> { K getKey(); V getValue(); }
public interface Cache<K, V> extends DataAware<K, V>, KeyValueSource<K, V>, AutoCloseable {
    ConcurrentMap<K, V> asMap();
    V computeIfAbsent(K k, Function<? super K, ? extends V> f);
    Set<CacheEntry<K, V>> entries();
    V get(K k);
    Map<K, V> getAll(Iterable<? extends K> all);
    CacheEntry<K, V> getEntry(K k);
    Set<K> keys();
    V peek(K k);
    Map<K, V> peekAll(Iterable<? extends K> all);
    V peekAndPut(K k, V v);
    V peekAndRemove(K k);
    V peekAndReplace(K k, V v);
    CacheEntry<K, V> peekEntry(K k);
}
