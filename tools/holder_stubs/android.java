// Android 9, AndroidX, and the support libraries before it.

package android.os;

public interface IInterface {}
public class RemoteCallbackList<E extends IInterface> { public E getBroadcastItem(int i); public E getRegisteredCallbackItem(int i); }

package android.util;
import java.util.*;

public class ArraySet<E> implements Collection<E>, Set<E> {
    public E valueAt(int i);
    public E removeAt(int i);
    public void addAll(ArraySet<? extends E> all);
    public boolean removeAll(ArraySet<? extends E> all);
}
public class LruCache<K, V> { public V get(K k); public V put(K k, V v); public V remove(K k); public Map<K, V> snapshot(); }
public class LongSparseArray<E> implements Cloneable { public E get(long k); public E get(long k, E e); public E valueAt(int i); }
public class SparseArray<E> implements Cloneable { public E get(int k); public E get(int k, E e); public E valueAt(int i); }
public class ArrayMap<K, V> implements Map<K, V> {
    public K keyAt(int i);
    public V valueAt(int i);
    public V setValueAt(int i, V v);
    public V removeAt(int i);
    public void putAll(ArrayMap<? extends K, ? extends V> m);
}

package androidx.collection;
import java.util.*;

public class ArraySet<E> implements Collection<E>, Set<E> {
    public E valueAt(int i);
    public E removeAt(int i);
    public void addAll(ArraySet<? extends E> all);
    public boolean removeAll(ArraySet<? extends E> all);
}
public class LruCache<K, V> { public V get(K k); public V put(K k, V v); public V remove(K k); public Map<K, V> snapshot(); }
public class LongSparseArray<E> implements Cloneable { public E get(long k); public E get(long k, E e); public E valueAt(int i); }
public class SparseArrayCompat<E> implements Cloneable { public E get(int k); public E get(int k, E e); public E valueAt(int i); }
public class ArrayMap<K, V> extends SimpleArrayMap<K, V> implements Map<K, V> {}
public class SimpleArrayMap<K, V> {
    public K keyAt(int i);
    public V valueAt(int i);
    public V setValueAt(int i, V v);
    public V removeAt(int i);
    public V get(Object k);
    public V put(K k, V v);
    public void putAll(SimpleArrayMap<? extends K, ? extends V> m);
}

package android.support.v4.util;
import java.util.*;

public class ArraySet<E> implements Collection<E>, Set<E> {
    public E valueAt(int i);
    public E removeAt(int i);
    public void addAll(ArraySet<? extends E> all);
    public boolean removeAll(ArraySet<? extends E> all);
}
public class LruCache<K, V> { public V get(K k); public V put(K k, V v); public V remove(K k); public Map<K, V> snapshot(); }
public class LongSparseArray<E> implements Cloneable { public E get(long k); public E get(long k, E e); public E valueAt(int i); }
public class SparseArrayCompat<E> implements Cloneable { public E get(int k); public E get(int k, E e); public E valueAt(int i); }
public class ArrayMap<K, V> extends SimpleArrayMap<K, V> implements Map<K, V> {}
public class SimpleArrayMap<K, V> {
    public K keyAt(int i);
    public V valueAt(int i);
    public V setValueAt(int i, V v);
    public V removeAt(int i);
    public V get(Object k);
    public V put(K k, V v);
    public void putAll(SimpleArrayMap<? extends K, ? extends V> m);
}

package androidx.lifecycle;

public interface LifecycleOwner {}
public interface Observer<T> { void onChanged(T t); }
public abstract class LiveData<T> {
    public T getValue();
    public void observe(LifecycleOwner o, Observer<? super T> f);
    public void observeForever(Observer<? super T> f);
}
public class MutableLiveData<T> extends LiveData<T> {}
public class MediatorLiveData<T> extends MutableLiveData<T> { public <S> void addSource(LiveData<S> s, Observer<? super S> f); }

package android.arch.lifecycle;

public interface LifecycleOwner {}
public interface Observer<T> { void onChanged(T t); }
public abstract class LiveData<T> {
    public T getValue();
    public void observe(LifecycleOwner o, Observer<T> f);
    public void observeForever(Observer<T> f);
}
public class MutableLiveData<T> extends LiveData<T> {}
public class MediatorLiveData<T> extends MutableLiveData<T> { public <S> void addSource(LiveData<S> s, Observer<S> f); }

package androidx.databinding;

public interface Observable {}
public class BaseObservable implements Observable {}
public class ObservableField<T> extends BaseObservable implements java.io.Serializable { public T get(); }

package android.databinding;

public interface Observable {}
public class BaseObservable implements Observable {}
public class ObservableField<T> extends BaseObservable implements java.io.Serializable { public T get(); }
