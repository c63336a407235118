import type { Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { RunningExample } from './running-example';
import './site.css';
import './example.css';

export default {
  extends: DefaultTheme,
  enhanceApp: ({ app }) => void app.component('RunningExample', RunningExample),
} satisfies Theme;
