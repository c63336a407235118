import { withBase } from 'vitepress';
import { defineComponent, h, nextTick, onMounted, onUnmounted, ref, watchEffect } from 'vue';

/** In CSS pixels. Every example is written for this size, so its frame is scaled rather than resized. */
const [WIDTH, HEIGHT] = [640, 360];
/** What happens inside the frame does not reach this window, so these mean that the reader has left the game. */
const LEAVING = ['pointerdown', 'focusin'];

/** A topic's example, with its picture as the poster. It runs while in view, but has no input or sound until it is clicked. */
export const RunningExample = defineComponent({
  props: { name: { type: String, required: true } },
  setup(props, { slots }) {
    const stage = ref<HTMLElement>();
    const frame = ref<HTMLIFrameElement>();
    const scale = ref(1);
    const runs = ref(0);
    const isLoaded = ref(false);
    const hasStarted = ref(false);
    const hasInput = ref(false);

    async function play(): Promise<void> {
      isLoaded.value = hasInput.value = true;
      await nextTick();
      frame.value?.contentWindow?.focus();
    }

    function restart(): void {
      runs.value++;
      hasStarted.value = false;
      void play();
    }

    function onStarted(): void {
      hasStarted.value = true;
      if (hasInput.value) void play();
    }

    function release({ target }: Event): void {
      if (target === frame.value) return;
      hasInput.value = false;
      frame.value?.blur();
    }

    watchEffect(() => {
      const app = hasStarted.value && frame.value?.contentWindow?.app;
      if (app) app.volume = hasInput.value ? 1 : 0;
    });

    let stopWatching: (() => void) | undefined;
    onMounted(() => {
      const mayRunUnasked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
      const size = new ResizeObserver(([{ contentRect }]) => (scale.value = contentRect.width / WIDTH));
      const sight = new IntersectionObserver((entries) => {
        if (entries.at(-1)!.isIntersecting) isLoaded.value ||= mayRunUnasked;
        else isLoaded.value = hasStarted.value = hasInput.value = false;
      });
      size.observe(stage.value!);
      sight.observe(stage.value!);
      for (const type of LEAVING) addEventListener(type, release);
      stopWatching = () => {
        size.disconnect();
        sight.disconnect();
        for (const type of LEAVING) removeEventListener(type, release);
      };
    });
    onUnmounted(() => stopWatching?.());

    return () => {
      const address = withBase(`/examples/${props.name}.html`);
      return h('div', { class: 'example-game' }, [
        h(
          'div',
          { ref: stage, class: ['example-stage', { started: hasStarted.value, live: hasInput.value }] },
          [
            slots.default?.(),
            isLoaded.value &&
              h('iframe', {
                ref: frame,
                key: runs.value,
                src: address,
                title: 'The example, running',
                width: WIDTH,
                height: HEIGHT,
                style: { scale: scale.value },
                inert: !hasInput.value,
                onStarted,
              }),
            !hasInput.value && h('button', { class: 'example-cover', onClick: play }, h('span', 'Play')),
          ],
        ),
        h('div', { class: 'example-bar' }, [
          h('span', hasInput.value ? 'Click outside to leave.' : 'Click or tap to play.'),
          h('button', { onClick: restart }, 'Restart'),
          h('a', { href: address, target: '_blank' }, 'New tab'),
        ]),
      ]);
    };
  },
});
