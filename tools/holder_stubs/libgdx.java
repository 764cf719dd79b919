// libGDX 1.13.

package com.badlogic.gdx.utils;
import java.util.*;

public class Array<T> implements Iterable<T> {
    public T[] items;
    public T first();
    public T get(int i);
    public ArrayIterator<T> iterator();
    public T peek();
    public T pop();
    public T random();
    public T removeIndex(int i);
    public void sort();
    public void sort(Comparator<? super T> f);
    public static class ArrayIterator<T> implements Iterator<T>, Iterable<T> { public ArrayIterator<T> iterator(); }
}
public class DelayedRemovalArray<T> extends Array<T> {}
public class SnapshotArray<T> extends Array<T> { public T[] begin(); }
public class Queue<T> implements Iterable<T> {
    public T first();
    public T get(int i);
    public T last();
    public T removeFirst();
    public T removeIndex(int i);
    public T removeLast();
}

public class ObjectSet<T> implements Iterable<T> {
    public T first();
    public T get(T t);
    public ObjectSetIterator<T> iterator();
    public static class ObjectSetIterator<T> implements Iterable<T>, Iterator<T> { public ObjectSetIterator<T> iterator(); }
}
public class OrderedSet<T> extends ObjectSet<T> {
    public OrderedSetIterator<T> iterator();
    public Array<T> orderedItems();
    public T removeIndex(int i);
    public static class OrderedSetIterator<T> extends ObjectSetIterator<T> {}
}

public class ObjectMap<K, V> implements Iterable<ObjectMap.Entry<K, V>> {
    public <T extends K> V get(T k);
    public V get(K k, V v);
    public V remove(K k);
    public Entries<K, V> entries();
    public Entries<K, V> iterator();
    public Keys<K> keys();
    public Values<V> values();
    public static class Entry<K, V> { public K key; public V value; }
    public static class Entries<K, V> implements Iterable<Entry<K, V>>, Iterator<Entry<K, V>> { public Entries<K, V> iterator(); }
    public static class Keys<K> implements Iterable<K>, Iterator<K> { public Keys<K> iterator(); }
    public static class Values<V> implements Iterable<V>, Iterator<V> { public Values<V> iterator(); }
}
public class IdentityMap<K, V> extends ObjectMap<K, V> {}
public class OrderedMap<K, V> extends ObjectMap<K, V> { public Array<K> orderedKeys(); public V removeIndex(int i); }
public class ArrayMap<K, V> implements Iterable<ObjectMap.Entry<K, V>> {
    public V get(K k);
    public V get(K k, V v);
    public K getKeyAt(int i);
    public V getValueAt(int i);
    public V removeKey(K k);
    public Keys<K> keys();
    public Values<V> values();
    public static class Keys<K> implements Iterable<K>, Iterator<K> {}
    public static class Values<V> implements Iterable<V>, Iterator<V> {}
}
public class IntMap<V> implements Iterable<IntMap.Entry<V>> {
    public V get(int k);
    public V get(int k, V v);
    public V remove(int k);
    public Entries<V> entries();
    public Values<V> values();
    public static class Entry<V> { public V value; }
    public static class Entries<V> implements Iterable<Entry<V>>, Iterator<Entry<V>> {}
    public static class Values<V> implements Iterable<V>, Iterator<V> {}
}
public class LongMap<V> implements Iterable<LongMap.Entry<V>> {
    public V get(long k);
    public V get(long k, V v);
    public V remove(long k);
    public Entries<V> entries();
    public Values<V> values();
    public static class Entry<V> { public V value; }
    public static class Entries<V> implements Iterable<Entry<V>>, Iterator<Entry<V>> {}
    public static class Values<V> implements Iterable<V>, Iterator<V> {}
}
