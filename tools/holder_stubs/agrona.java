// Agrona 2.6.

package org.agrona.collections;
import java.util.*;
import java.util.function.*;

public interface IntObjConsumer<T> { void accept(int k, T t); }
public interface IntObjectToObjectFunction<T, R> { R apply(int k, T t); }
public class Int2ObjectHashMap<V> implements Map<Integer, V> {
    public V compute(int k, IntObjectToObjectFunction<? super V, ? extends V> f);
    public V computeIfAbsent(int k, IntFunction<? extends V> f);
    public V computeIfPresent(int k, IntObjectToObjectFunction<? super V, ? extends V> f);
    public boolean containsKey(int k);
    public void forEachInt(IntObjConsumer<V> f);
    public V get(int k);
    public V getOrDefault(int k, V v);
    public V merge(int k, V v, BiFunction<? super V, ? super V, ? extends V> f);
    public V put(int k, V v);
    public void putAll(Int2ObjectHashMap<? extends V> m);
    public V putIfAbsent(int k, V v);
    public V remove(int k);
    public boolean remove(int k, V v);
    public V replace(int k, V v);
    public boolean replace(int k, V old, V v);
    public KeySet keySet();
    public ValueCollection values();
    public EntrySet entrySet();
    public class KeySet extends AbstractSet<Integer> { public KeyIterator iterator(); public boolean contains(int k); public boolean remove(int k); }
    public class ValueCollection extends AbstractCollection<V> { public ValueIterator iterator(); }
    public class EntrySet extends AbstractSet<Map.Entry<Integer, V>> { public EntryIterator iterator(); }
    public class KeyIterator implements Iterator<Integer> {}
    public class ValueIterator implements Iterator<V> {}
    public class EntryIterator implements Iterator<Map.Entry<Integer, V>>, Map.Entry<Integer, V> {}
}

public interface LongObjConsumer<T> { void accept(long k, T t); }
public interface LongObjectToObjectFunction<T, R> { R apply(long k, T t); }
public class Long2ObjectHashMap<V> implements Map<Long, V> {
    public V compute(long k, LongObjectToObjectFunction<? super V, ? extends V> f);
    public V computeIfAbsent(long k, LongFunction<? extends V> f);
    public V computeIfPresent(long k, LongObjectToObjectFunction<? super V, ? extends V> f);
    public boolean containsKey(long k);
    public void forEachLong(LongObjConsumer<V> f);
    public V get(long k);
    public V getOrDefault(long k, V v);
    public V merge(long k, V v, BiFunction<? super V, ? super V, ? extends V> f);
    public V put(long k, V v);
    public void putAll(Long2ObjectHashMap<? extends V> m);
    public V putIfAbsent(long k, V v);
    public V remove(long k);
    public boolean remove(long k, V v);
    public V replace(long k, V v);
    public boolean replace(long k, V old, V v);
    public KeySet keySet();
    public ValueCollection values();
    public EntrySet entrySet();
    public class KeySet extends AbstractSet<Long> { public KeyIterator iterator(); public boolean contains(long k); public boolean remove(long k); }
    public class ValueCollection extends AbstractCollection<V> { public ValueIterator iterator(); }
    public class EntrySet extends AbstractSet<Map.Entry<Long, V>> { public EntryIterator iterator(); }
    public class KeyIterator implements Iterator<Long> {}
    public class ValueIterator implements Iterator<V> {}
    public class EntryIterator implements Iterator<Map.Entry<Long, V>>, Map.Entry<Long, V> {}
}
