package pass;

import java.util.List;
import reactor.core.publisher.*;

class Item {
    void use() {}
    Key key() { return null; }
    List<Key> keys() { return null; }
    Mono<Key> later() { return null; }
}
class Book extends Item { void read() {} }
class Key { void name() {} }

class One { Mono<Item> item; void go() { item.subscribe(each -> each.use()); } }
class Many { Flux<Item> items; void go() { items.blockFirst().use(); } }
class Mapped { void go(Mono<Item> item) { item.map(Item::key).block().name(); } }
class Chained { void go(Mono<Item> item) { item.flatMap(i -> i.later()).doOnNext(key -> key.name()); } }
class Spread { void go(Mono<Item> item) { item.flatMapMany(i -> Flux.fromIterable(i.keys())).blockLast().name(); } }
class Merged { void go(Flux<Item> all) { all.flatMap(Item::later).collectList().block().get(0).name(); } }
class Narrow { void go(Flux<Item> all) { all.ofType(Book.class).next().block().read(); } }
class Zipped { void go(Mono<Item> item, Mono<Key> key) { Mono.zip(item, key).subscribe(both -> both.getT2().name()); } }
class Combined { void go(Mono<Item> item, Mono<Key> key) { item.zipWith(key, (i, k) -> k).block().name(); } }
class Grouped { void go(Flux<Item> all) { all.groupBy(Item::key).subscribe(group -> group.key().name()); } }
class Deferred { void go(Key key) { Mono.defer(() -> Mono.just(key)).block().name(); } }
class Then { void go(Mono<Item> item, Mono<Key> key) { item.then(key).block().name(); } }
class Transformed { void go(Mono<Item> item) { item.transform(m -> m.map(Item::key)).block().name(); } }
class Unwrapped { void go(Mono<Item> item) { item.as(Mono::block).use(); } }
class Signalled { void go(Flux<Item> all) { all.doOnEach(signal -> signal.get().use()); } }
class Sunk { void go() { Sinks.many().multicast().<Key>directBestEffort().asFlux().blockFirst().name(); } }
class Present { void go(java.util.Optional<Key> key) { Mono.justOrEmpty(key).block().name(); } }
class Nullable { void go(Key key) { Mono.justOrEmpty(key).block().name(); } }
class Varargs { void go(Key one, Key other) { Flux.just(one, other).blockFirst().name(); } }
class Concatenated { void go(Mono<Key> one, Flux<Key> rest) { Flux.concat(one, rest).blockFirst().name(); } }
class Flattened { void go(Flux<Mono<Key>> all) { Flux.merge(all).blockFirst().name(); } }
class Resumed { void go(Mono<Item> item) { item.onErrorResume(Failure.class, e -> e.fallback()); } }
class Either {
    void go(Mono<Item> item) {
        item.flatMap(i -> { if (i == null) return Mono.empty(); return i.later(); }).block().name();
    }
}
class Failing { void go(Mono<Item> item) { item.flatMap(i -> i == null ? Mono.error(new Failure()) : i.later()).block().name(); } }
class Failure extends RuntimeException { Mono<Item> fallback() { return null; } }
