interface TimerExtension {
  readonly TIME_ELAPSED_EXT: GLenum;
  readonly GPU_DISJOINT_EXT: GLenum;
}

/** Times the GPU's work between `begin` and `end`, where the browser lets a page do so. */
export class GpuTimer {
  /** Milliseconds, for each stretch whose result has come. */
  readonly times: number[] = [];
  private readonly extension: TimerExtension | null;
  private readonly waiting: WebGLQuery[] = [];
  private open: WebGLQuery | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
  }

  begin(): void {
    if (!this.extension || this.open) return;
    this.open = this.gl.createQuery();
    this.gl.beginQuery(this.extension.TIME_ELAPSED_EXT, this.open);
  }

  /** A stretch in which nothing was drawn does not count. */
  end(counts: boolean): void {
    const { gl, extension, open, waiting } = this;
    if (!extension || !open) return;
    gl.endQuery(extension.TIME_ELAPSED_EXT);
    this.open = undefined;
    if (counts) waiting.push(open);
    else gl.deleteQuery(open);
    // The GPU's clock has jumped, as when it changes its speed, so what is under way means nothing.
    if (gl.getParameter(extension.GPU_DISJOINT_EXT))
      for (const query of waiting.splice(0)) gl.deleteQuery(query);
    while (waiting.length && gl.getQueryParameter(waiting[0], gl.QUERY_RESULT_AVAILABLE)) {
      this.times.push((gl.getQueryParameter(waiting[0], gl.QUERY_RESULT) as number) / 1e6);
      gl.deleteQuery(waiting.shift()!);
    }
  }
}
